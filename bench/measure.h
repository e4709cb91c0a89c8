// Takes the measurements of one fight. Throws if it cannot.
#pragma once

#include <cstdint>
#include <string>

#include "bench/hand_written.h"

namespace drillbook::bench {

struct Fight {
  std::string title;
  std::string rules;
  std::string query;
  Counts (*by_hand)(std::uint64_t trials) = nullptr;
};

/// Times are in seconds. Those of trials are medians of several runs, taken turn about on one thread.
struct Timings {
  double front_end = 0;  // From the text to the optimised IR.
  double machine_code = 0;
  double by_hand = 0;
  double jit = 0;
};

/// Also throws unless the counts of both sides fit the exact odds.
Timings time_fight(const Fight& fight, std::uint64_t trials);

}  // namespace drillbook::bench
