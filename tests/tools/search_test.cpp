#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <string>
#include <string_view>

#include "tests/tools/duel.h"

namespace drillbook::testing {
namespace {

/// Each test adds `contest`, which says whether the first side wins.
constexpr std::string_view parlour_rules = R"(ruleset parlour
import battlefield
import cards

enum Ground { rug }
type Unit { points: int }
army guests
units Unit for guests {
  | id    | name  | points |
  | guest | Guest | 1      |
}
procedure add_terrain(kind: Ground, base: Base) {
}
procedure deploy(unit: Unit, spot: Spot) -> Piece = new_piece(spot, 4cm, 2cm, 1)
procedure play -> Player? = if contest() then first_player else second_player

decision call(most: int) by first_player: choose number from 1..most prefer lowest number
decision name_card by first_player: choose card from every(Card) prefer when card == ace
)";

constexpr std::string_view parlour_scenario = R"(Evening
Table: 60cm x 60cm
Side Hosts: guests
Guest, at 30cm 5cm
Side Callers: guests
Guest, at 30cm 55cm
)";

constexpr std::string_view hidden_card = R"(
state held: Cards = Cards()
procedure contest -> bool {
  draw_card(held)
  let named = name_card()
  return named != none and named in held.hand
}
)";

/// Decisions deep in loops and calls, with words, lists and a pool alive across them.
constexpr std::string_view long_contest = R"(
procedure bid(stake: int, history: [int]) -> int {
  let luck = 3d6
  let risk = call(4).otherwise(1)
  return stake + history.sum + luck.count(>= 5) + (if d6 > risk then 2 * risk else 0 - risk)
}
procedure contest -> bool {
  let target = 20 + d6
  var history: [int] = []
  var total = 0
  for round in 1..3 {
    for again in 1..2 {
      total += bid(round, history)
    }
    history.add(bid(0, []) mod 2)
  }
  return total >= target + 8
}
)";

struct Parlour : Duel {
  Json play(std::string_view contest, const std::string& flags) const {
    write("game.drill", fmt::format("{}{}", parlour_rules, contest));
    write("evening.scenario", parlour_scenario);
    return ask("battle game.drill evening.scenario " + flags);
  }

  double hosts_share(std::string_view contest, const std::string& flags) const {
    for (const Json result = play(contest, "--games 1000 " + flags); const Json& one : result.at("outcomes")) {
      if (one.at("value") == "Hosts") {
        return one.at("probability").get<double>();
      }
    }
    return 0;
  }
};

TEST_CASE_METHOD(Parlour, "Search finds a better choice than the preferred one, for its own side only", "[battles]") {
  const std::string_view contest = "procedure contest -> bool = d6 <= 2 * call(3).otherwise(0) - 1\n";
  CHECK(hosts_share(contest, "--players doctrine,search") == Approx(1.0 / 6).margin(0.06));
  // The best call wins 5 times in 6, and the next best 3. Now and then the first heat misleads.
  CHECK(hosts_share(contest, "--players search,doctrine") == Approx(5.0 / 6).margin(0.1));
}

TEST_CASE_METHOD(Parlour, "Search does not take a stat called imagine for the procedure", "[battles]") {
  const std::string_view contest = R"(
type Knack { imagine: int }
modifier practice: Knack.imagine += 1
state wanted: int = Knack(1).imagine
procedure contest -> bool = call(3) == wanted
)";
  CHECK(hosts_share(contest, "--players search,doctrine") == 1);
}

TEST_CASE_METHOD(Parlour, "Search cannot see the dice that are to come", "[battles]") {
  const std::string_view contest = "procedure contest -> bool = call(6) == d6\n";
  CHECK(hosts_share(contest, "--players search --rollouts 1") == Approx(1.0 / 6).margin(0.06));
  CHECK(hosts_share(contest, "--players search") == Approx(1.0 / 6).margin(0.06));
}

TEST_CASE_METHOD(Parlour, "Search sees a card only if the game does not call it a secret", "[battles]") {
  CHECK(hosts_share(hidden_card, "--players search") == 1);
  const std::string secret =
      fmt::format("{}replace procedure guess_secrets(player: Player) {{\n  redeal(held)\n}}\n", hidden_card);
  CHECK(hosts_share(secret, "--players search") == Approx(1.0 / 13).margin(0.04));
}

TEST_CASE_METHOD(Parlour, "Search plays the same games on any engine and thread count", "[battles]") {
  const std::string flags = "--games 300 --players search,random ";
  const Json first = play(long_contest, flags + "--engine interpreter --threads 1");
  CHECK(first.at("outcomes").size() == 2);
  CHECK(play(long_contest, flags + "--engine jit --threads 1").at("outcomes") == first.at("outcomes"));
  CHECK(play(long_contest, flags + "--engine jit --threads 3").at("outcomes") == first.at("outcomes"));
  for (int game = 1; game <= 4; ++game) {
    const Json one = play(long_contest, fmt::format("--players search --game {} --replay game.html", game));
    CHECK(one.at("replay").at("value") == one.at("outcomes").at(0).at("value"));
  }
}

TEST_CASE_METHOD(Parlour, "A rule that fails in an imagined game is reported", "[battles]") {
  const std::string engine = GENERATE("jit", "interpreter");
  play("procedure contest -> bool {\n  require call(2) == 1 else \"nobody calls two\"\n  return true\n}\n", "");
  CHECK_THAT(refusal("battle game.drill evening.scenario --players search --engine " + engine, 1).dump(),
             Catch::Contains("nobody calls two"));
  CHECK_THAT(refusal("battle game.drill evening.scenario --rollouts 5", 2).dump(), Catch::Contains("search"));
}

}  // namespace
}  // namespace drillbook::testing
