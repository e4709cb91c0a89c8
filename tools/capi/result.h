// What a call leaves for its caller. It is flat, so that reading or freeing it takes no stack and cannot fail.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "tools/capi/include/drillbook.h"

struct drillbook_result {
  static constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

  struct Outcome {
    double value = no_number;
    double probability = no_number;
    std::string label;
    std::string fraction;
  };

  drillbook_status status = DRILLBOOK_WRONG_USAGE;
  std::string json;
  std::string messages;
  std::string code;
  double points = no_number;
  double mean = no_number;
  std::uint64_t trials = 0;
  std::vector<Outcome> outcomes;
  bool is_shared = false;  // It belongs to the library, and is never freed.
};
