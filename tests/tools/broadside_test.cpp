// The worked example, as a newcomer meets it. Its examples, questions, lists and scenarios run with the others.
#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

const Path broadside_folder = Path(DRILLBOOK_SOURCE_DIR) / "rules/broadside";

double wins_of(const Json& battle, const std::string& side) {
  for (const Json& one : battle.at("outcomes")) {
    if (one.at("value") == side) {
      return one.at("count").get<double>();
    }
  }
  return 0;
}

TEST_CASE_METHOD(Scratch, "Broadside's mirror is even", "[battles]") {
  const Json result = ask("battle broadside mirror --games 900 --threads 1");
  // The difference has a standard deviation of 30 games.
  CHECK(wins_of(result, "South") == Approx(wins_of(result, "North")).margin(4 * 30));
  CHECK(wins_of(result, "draw") < 45);
}

TEST_CASE_METHOD(Scratch, "Broadside's doctrine beats random play", "[battles]") {
  const Json result = ask("battle broadside mirror --games 300 --threads 1 --players random,doctrine");
  CHECK(wins_of(result, "North") > 3 * wins_of(result, "South"));
}

TEST_CASE_METHOD(Scratch, "The variants in a copy of Broadside extend the copy", "[battles]") {
  std::filesystem::copy(broadside_folder, folder() / "mine", std::filesystem::copy_options::recursive);
  write("mine/examples.drill", "value only_in_the_copy -> int = 7\n");
  CHECK(ask("roll mine/variants/tabletop.drill only_in_the_copy").at("value") == 7);
}

}  // namespace
}  // namespace drillbook::testing
