// Reading the JSON of `worth`.
#pragma once

#include <catch2/catch.hpp>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {

/// The price or carrier with this id, which must be there.
inline Json priced(const Json& prices, const std::string& id) {
  for (const Json& price : prices) {
    if (price.at("id") == id) {
      return price;
    }
  }
  FAIL("no " << id << " in " << prices);
  return {};
}

/// The estimate is this near to the truth, and its interval is not far off either.
inline void check_estimate(const Json& estimate, double truth, double margin) {
  INFO(estimate << " should be " << truth);
  CHECK(estimate.at("value").get<double>() == Approx(truth).margin(margin));
  CHECK(estimate.at("low").get<double>() == Approx(truth).margin(3 * margin));
  CHECK(estimate.at("high").get<double>() == Approx(truth).margin(3 * margin));
}

inline bool covers(const Json& estimate, double truth) {
  return estimate.at("low").get<double>() <= truth && truth <= estimate.at("high").get<double>();
}

inline std::string refusal_code(const Scratch& scratch, const std::string& arguments, int status) {
  const Result result = scratch.run("worth --json " + arguments);
  INFO(result);
  REQUIRE(result.status == status);
  return result.json().at("diagnostics").at(0).at("code");
}

}  // namespace drillbook::testing
