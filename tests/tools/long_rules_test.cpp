// Rules that are long or deep: within the limits they run, and past them they are refused.
#include <catch2/catch.hpp>

#include "compiler/lower/legend.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

/// Values v0 to vN, each of which adds `ones` to the one before.
std::string chain_of_values(int length, int ones) {
  std::string rules = "value v0 -> int = 0\n";
  for (int i = 1; i <= length; ++i) {
    rules += "value v" + std::to_string(i) + " -> int = v" + std::to_string(i - 1);
    for (int one = 0; one < ones; ++one) {
      rules += " + 1";
    }
    rules += "\n";
  }
  return rules;
}

Result odds_of_last(int length, int ones) {
  const Scratch scratch;
  scratch.write("long.drill", chain_of_values(length, ones));
  return scratch.run("odds --json long.drill v" + std::to_string(length));
}

TEST_CASE("long chains within the limits give their answer", "[commands]") {
  CHECK(odds_of_last(1500, 1).json().at("mean") == 1500);
  CHECK(odds_of_last(2, 9000).json().at("mean") == 18000);
}

TEST_CASE("chains past the limits are refused", "[commands]") {
  const auto [length, ones, code] =
      GENERATE(table<int, int, std::string>({{2500, 1, "calls-too-deep"}, {4, 9000, "program-too-deep"}}));
  const Result result = odds_of_last(length, ones);
  CHECK(result.status == 3);
  CHECK(result.json().at("diagnostics").at(0).at("code") == code);
}

TEST_CASE("faults that no ruleset can cause still have words", "[commands]") {
  const Legend legend{.remarks = {Remark()}};
  CHECK(legend.explain({Fault::Kind::outside_list}, {}).code == "lost-track");
  CHECK(legend.explain({Fault::Kind::interrupted}, {}).code == "interrupted");
}

}  // namespace
}  // namespace drillbook::testing
