// The `units` command, on rulesets as large and as odd as imported ones.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cstddef>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

TEST_CASE_METHOD(Scratch, "Units are listed with their printed names and what their rules cost") {
  write("g.drill", R"(ruleset g
type Unit { points: int }
type Wagon { wheels: int }
army red "Reds"
rule elite for Unit { points += 5 }
units Unit for red {
  | id    | name      | points | rules |
  | foot  | =<b>"Foot | 10     |       |
  | guard | Old Guard | 20     | elite |
}
units Wagon {
  | id   | name | wheels |
  | cart | Cart | 2      |
}
)");
  CHECK(ask("units g.drill")["units"] == Json::parse(R"([
    {"army": "red", "id": "foot", "name": "=<b>\"Foot", "points": 10},
    {"army": "red", "id": "guard", "name": "Old Guard", "points": 25},
    {"army": null, "id": "cart", "name": "Cart", "points": null}])"));
  CHECK_THAT(lines_of(run("units g.drill").out).at(2), Catch::Matches(" *red +guard +Old Guard +25"));
}

TEST_CASE_METHOD(Scratch, "A unit whose points fail costs no other its price, and no name reaches the terminal raw") {
  std::string rows = "id,name,size\n";
  for (int number = 0; number < 300; ++number) {
    rows += fmt::format("u{0},\x1b[2JUnit,{0}\n", number);
  }
  write("units.csv", rows);
  write("g.drill", R"(ruleset g
type Unit { size: int, points: int = if self.size == 150 then [1][self.size] else 2 * self.size }
units Unit from "units.csv"
)");
  const Json units = ask("units g.drill")["units"];
  REQUIRE(units.size() == 300);
  for (std::size_t number = 0; number < units.size(); ++number) {
    CHECK(units[number]["points"] == (number == 150 ? Json() : Json(2 * number)));
  }
  CHECK_FALSE(contains(run("units g.drill").out, "\x1b"));
}

}  // namespace
}  // namespace drillbook::testing
