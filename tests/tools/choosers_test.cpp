// Who is asked about a `may` that has a `by`.
#include <catch2/catch.hpp>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

// North is active throughout, and wins only if all 40 offers are taken: always by doctrine, and at random once in 2^40.
constexpr const char* offers_game = R"(ruleset game
import battlefield
type Unit { points: int }
army north "North"
army south "South"
units Unit for north, south {
  | id   | points |
  | foot | 10     |
}
state taken: int = 0
roll offer(guest: Player) = d6 needing 7
procedure deploy(unit: Unit, spot: Spot) -> Piece = new_piece(spot, 10cm, 2cm, 1)
procedure play -> Player? {
  for time in 1..40 {
    offer(second_player)
  }
  return if taken == 40 then first_player else second_player
}
)";

constexpr const char* offers_scenario = R"(Offers
Table: 100cm x 100cm
Side: North
Foot, at 50cm 10cm
Side: South
Foot, at 50cm 90cm
)";

TEST_CASE("The player after `by` chooses, whoever is active", "[battles]") {
  const std::string effect = GENERATE("may act before offer by guest", "may reroll failures of offer by guest");
  const Scratch scratch;
  scratch.write("game.drill", offers_game + ("rule keen { " + effect + " { taken += 1 } }\n"));
  scratch.write("offers.scenario", offers_scenario);
  const std::string battle = "battle game.drill offers.scenario --games 5 --engine interpreter --players ";
  CHECK(outcome(scratch.ask(battle + "random,doctrine"), "north").at("count") == 5);
  CHECK(outcome(scratch.ask(battle + "doctrine,random"), "south").at("count") == 5);
}

}  // namespace
}  // namespace drillbook::testing
