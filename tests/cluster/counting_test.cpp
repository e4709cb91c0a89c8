#include <catch2/catch.hpp>

#include "tests/cluster/games.h"

namespace drillbook::testing {
namespace {

TEST_CASE_METHOD(Brawl, "Units that end in many ways are counted in little memory") {
  // Eight pieces with 100 strengths and 100 amounts of damage would need 80,000 counts as pairs: over 10 MB.
  change("brawl.drill", "2cm, unit.might)", "2cm, 100)");
  change("brawl.drill", "-= d3 - 1", "-= d100");
  change("brawl.drill", "+= d6", "+= d100");
  const Json runts = ask("battle brawl.drill yard.scenario --games 10000 --max-memory 1")["sides"][0]["units"][0];
  // One game in fifty ends before any blow.
  CHECK(runts.at("count") == 3);
  CHECK(runts.at("strength_lost").get<double>() == Approx(0.98 * 0.505).margin(0.01));
  CHECK(runts.at("destroyed").get<double>() == Approx(0.98 * 0.01).margin(0.003));
  CHECK(runts.at("damage_dealt").get<double>() == Approx(0.98 * 50.5).margin(1));
}

TEST_CASE_METHOD(Brawl, "Games that are counted whole add up as those that are counted by units") {
  write("reordered.drill", R"(ruleset reordered extends "brawl.drill"
replace type PieceResult { damage_dealt: int, strength: int, full_strength: int, kind: text, player: Player }
replace value battle_record(winner: Player?) -> BattleRecord = BattleRecord(0, winner, turn_number,
  every(Piece).map(PieceResult(it.damage_dealt, it.strength, it.full_strength, it.kind, it.player)))
)");
  const Result whole = run("battle reordered.drill yard.scenario --games 300");
  INFO(whole);
  REQUIRE(whole.status == 0);
  CHECK(whole.out == run("battle brawl.drill yard.scenario --games 300").out);
}

}  // namespace
}  // namespace drillbook::testing
