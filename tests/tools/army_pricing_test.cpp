// Lists whose names or points are easily misread.
#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

Json legal_verdict_under(const std::string& rules, const std::string& list) {
  const Scratch scratch;
  scratch.write("game.drill", rules);
  scratch.write("list.army", list);
  return scratch.ask("army game.drill list.army");
}

TEST_CASE("a list tells printed names apart by their signs", "[commands]") {
  const std::string rules = R"(
type Unit { points: int }
units Unit {
  | id   | points |
  | foot | 100    |
}
option sword "Sword" for Unit costs 1
option fine_sword "Sword+" for Unit costs 5
option heavy "Armour +1" for Unit costs 20
option light "Armour -1" for Unit costs -10
)";
  CHECK(legal_verdict_under(rules, "foot, Sword, Armour +1\n").at("points") == 121);
  CHECK(legal_verdict_under(rules, "foot, Sword+, Armour -1\n").at("points") == 95);
}

TEST_CASE("a unit may be called as a kind of group is", "[commands]") {
  const std::string rules = R"(
type Unit { points: int }
units Unit {
  | id      | points |
  | battery | 30     |
  | foot    | 10     |
}
limit small in each battery: at most 2 Unit
)";
  CHECK(legal_verdict_under(rules, "Battery\nfoot\nBattery: Second\n2 x foot\n").at("points") == 60);
}

TEST_CASE("with no limit stated, points_limit is what was spent, rounded up", "[commands]") {
  const auto [type, price, spent] = GENERATE(table<std::string, std::string, std::string>(
      {{"int", "2", "6"}, {"int?", "2", "6"}, {"ratio", "1.1", "4"}, {"ratio?", "1.5", "5"}}));
  const std::string free = type.ends_with('?') ? "-" : "0";
  const std::string rules = "type Unit { points: " + type + " }\nunits Unit {\n| id | points |\n| foot | " + price +
                            " |\n| banner | " + free + " |\n}\nlimit spent: require points_limit == " + spent + "\n";
  INFO(rules);
  CHECK(legal_verdict_under(rules, "2 x foot\nbanner\nfoot\n").at("legal") == true);
}

}  // namespace
}  // namespace drillbook::testing
