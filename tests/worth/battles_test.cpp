#include <catch2/catch.hpp>

#include "tests/worth/prices.h"

namespace drillbook::testing {
namespace {

// The odds of winning are the ratio of the sides' might, and a point of might costs 10. The Steal and the Dud are
// mispriced by as much each way, so that the army as a whole is fairly priced.
constexpr std::string_view tug_rules = R"(ruleset tug
import battlefield
type Unit { might: int, points: int, noise: int = 0 }
army folk
units Unit for folk {
  | id    | might | points | rules  |
  | foot  | 2     | 20     |        |
  | steal | 3     | 30     | burly  |
  | dud   | 1     | 40     |        |
  | spare | 1     | 10     |        |
}
rule burly for Unit { might += 3 }
option gloves for Unit costs 2 { might += 1 }
option boots for Unit costs 30 only if self is folk.foot { might += 1 }
option song for Unit costs 5 { noise += 1 }
procedure deploy(unit: Unit, spot: Spot) -> Piece = new_piece(spot, 4cm, 2cm, unit.might)
procedure play -> Player? {
  let ours = every(Piece).where(it.player == first_player).map(it.strength).sum
  let all = every(Piece).map(it.strength).sum
  return if d1000 * all <= 1000 * ours then first_player else second_player
}
)";

constexpr std::string_view green_scenario = R"(The Green
Table: 60cm x 60cm
Side Reds: folk
3 x Foot, at 15cm 5cm
Steal, at 40cm 5cm
Dud, at 50cm 5cm
Side Blues: folk
6 x Foot, gloves, at 30cm 55cm
)";

struct TugOfWar : Scratch {
  TugOfWar() {
    write("tug.drill", tug_rules);
    write("green.scenario", green_scenario);
  }

  Json prices_of(const std::string& arguments) const {
    return ask("worth tug.drill --scenario green.scenario --threads 1 " + arguments).at("prices");
  }
};

TEST_CASE_METHOD(TugOfWar, "Battles price units, options and rules by the might that they bring") {
  const Json prices = prices_of("--rules --games 20000");
  CHECK(prices.size() == 7);
  CHECK(priced(prices, "folk.foot").at("verdict") == "yardstick");
  check_estimate(priced(prices, "folk.steal").at("worth"), 60, 4);
  CHECK(priced(prices, "folk.steal").at("verdict") == "everybody");
  check_estimate(priced(prices, "folk.dud").at("worth"), 10, 1.5);
  CHECK(priced(prices, "folk.dud").at("verdict") == "nobody");
  check_estimate(priced(prices, "burly").at("worth"), 30, 3);

  const Json gloves = priced(prices, "gloves");
  check_estimate(gloves.at("worth"), 10, 1.5);
  check_estimate(gloves.at("effect"), 18.0 / 36 - 13.0 / 31, 0.005);
  CHECK(gloves.at("units") == 5);
  CHECK(gloves.at("cost") == 2);
  CHECK(gloves.at("verdict") == "everybody");

  check_estimate(priced(prices, "boots").at("worth"), 10, 1.5);
  CHECK(priced(prices, "boots").at("units") == 3);
  CHECK(priced(prices, "boots").at("verdict") == "nobody");
  CHECK(priced(prices, "song").at("verdict") == "not_measured");
}

TEST_CASE_METHOD(TugOfWar, "An option that a whole side has is taken away, and an absent unit is not measured") {
  // The Blues have 18 might for 132 points, and a third of it comes from their gloves.
  const Json prices = prices_of("gloves spare --side blues --games 20000");
  check_estimate(priced(prices, "gloves").at("worth"), 132.0 / 3 / 6, 0.6);
  CHECK(priced(prices, "gloves").at("cost") == 2);
  CHECK(priced(prices, "folk.spare").at("verdict") == "not_measured");
}

TEST_CASE_METHOD(TugOfWar, "Nothing is priced if the yardstick makes no difference") {
  write("toss.drill",
        "ruleset toss extends \"tug.drill\"\n"
        "replace procedure play -> Player? = if d2 == 1 then first_player else second_player\n");
  const Json found = ask("worth toss.drill steal --scenario green.scenario --games 100");
  CHECK(found.at("rate").is_null());
  CHECK(found.at("prices").at(0).at("worth").is_null());
}

TEST_CASE_METHOD(TugOfWar, "A side that is not there, or a flag for match-ups, is refused") {
  CHECK(refusal_code(*this, "tug.drill --scenario green.scenario --side greens", 2) == "usage");
  CHECK(refusal_code(*this, "tug.drill --scenario green.scenario --fight duel", 2) == "usage");
}

}  // namespace
}  // namespace drillbook::testing
