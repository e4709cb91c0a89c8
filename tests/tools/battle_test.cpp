#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <map>

#include "tests/tools/duel.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

constexpr std::string_view snowballs = R"(ruleset snowballs
import battlefield

enum Ground { trees }
type Unit { points: int, stamina: int }
army kids
units Unit for kids {
  | id    | name  | points | stamina |
  | small | Small | 1      | 1       |
  | big   | Big   | 2      | 3       |
}

procedure add_terrain(kind: Ground, base: Base) {
  let area = Area(name: "Trees", base: base, look: wood)
}
procedure deploy(unit: Unit, spot: Spot) -> Piece = new_piece(spot, 4cm, 2cm, unit.stamina)

decision pick_target(thrower: Piece) by thrower:
  choose target from every(Piece) where are_enemies(thrower, target)
  prefer lowest target.strength

assume "A made-up game has no text."
value to_hit -> int = 4

procedure throw_at(thrower: Piece, target: Piece) {
  march(thrower, target.base, 3cm)
  if d6 >= to_hit {
    say "{thrower} hits {target}"
    thrower.damage_dealt += 1
    target.strength -= 1
    if target.strength == 0 {
      remove_piece(target)
    }
  }
}

procedure play -> Player? {
  active_player = first_turn.otherwise(if d2 == 1 then first_player else second_player)
  while turn_number < turns {
    turn_number += 1
    for half in 1..2 {
      for thrower in every(Piece) where thrower.in_play and thrower.player == active_player {
        let target = pick_target(thrower)
        if target != none {
          throw_at(thrower, target)
        }
      }
      show_phase("Throwing")
      if every(Piece).all(it.player == active_player or not it.in_play) {
        return active_player
      }
      active_player = opponent_of(active_player)
    }
  }
  return none
}
)";

constexpr std::string_view mirrored = R"(The Yard
Table: 60cm x 60cm
Turns: 6
Terrain: trees, at 30cm 30cm, size 10cm x 10cm
Side Reds: kids
2 x Big, at 20cm 5cm
2 x Small, at 40cm 5cm
Side Blues: kids
2 x Big, at 40cm 55cm
2 x Small, at 20cm 55cm
)";

constexpr std::string_view one_throw_each = R"(One Throw Each
Table: 60cm x 60cm
Turns: 1
First turn: Reds
Side Reds: kids
Small, at 30cm 5cm
Side Blues: kids
Small, at 30cm 55cm
)";

struct Snowballs : Duel {
  Snowballs() {
    write("game.drill", snowballs);
    write("scenarios/yard.scenario", mirrored);
    write("scenarios/once.scenario", one_throw_each);
  }

  Json yard(const std::string& flags) const { return ask("battle game.drill yard " + flags); }

  void amend(const std::string& rules) const { write("more.drill", rules); }

  /// What the page's script is given.
  Json replay_in(const std::string& file) const {
    const std::string page = read_file(folder() / file);
    const std::size_t begin = page.find('>', page.find("<script id=\"replay\"")) + 1;
    return Json::parse(page.substr(begin, page.find("</script", begin) - begin));
  }
};

/// Within five standard deviations of a share of this many games.
Approx near_share(double share, double games) {
  return Approx(share).margin(5 * std::sqrt(share * (1 - share) / games));
}

TEST_CASE_METHOD(Snowballs, "A battle's results are those worked out by hand", "[battles]") {
  // Reds hit half the time. Failing that, Blues do.
  const Json result = ask("battle game.drill once --games 4000 --seed 3");
  CHECK(result.at("method") == "sampled");
  CHECK(result.at("trials") == 4000);
  CHECK(result.at("seed") == 3);
  CHECK(result.at("scenario") == "One Throw Each");
  CHECK(result.at("turns").at("mean") == 1);
  for (const auto& [value, share] : {std::pair("Reds", 0.5), {"Blues", 0.25}, {"draw", 0.25}}) {
    const Json one = outcome(result, value);
    CHECK(one.at("probability").get<double>() == near_share(share, 4000));
    CHECK(one.at("probability") == one.at("count").get<double>() / 4000);
    CHECK((one.at("low") < one.at("probability") && one.at("probability") < one.at("high")));
  }
  const Json lost = outcome(result, "Blues").at("probability");
  const Json won = outcome(result, "Reds").at("probability");
  const Json small{
      {"kind", "Small"}, {"count", 1}, {"strength_lost", lost}, {"destroyed", lost}, {"damage_dealt", won}};
  CHECK(result.at("sides").at(0) == Json{{"name", "Reds"}, {"player", "doctrine"}, {"units", Json::array({small})}});
}

TEST_CASE_METHOD(Snowballs, "What one side deals, the other loses", "[battles]") {
  const Json sides = yard("--games 600").at("sides");
  const std::map<std::string, double> stamina{{"Big", 3}, {"Small", 1}};
  double balance = 0;
  for (const Json& unit : sides.at(0).at("units")) {
    balance += unit.at("count").get<double>() * unit.at("damage_dealt").get<double>();
  }
  CHECK(balance > 1);
  for (const Json& unit : sides.at(1).at("units")) {
    balance -= unit.at("count").get<double>() * unit.at("strength_lost").get<double>() * stamina.at(unit.at("kind"));
  }
  CHECK(balance == Approx(0).margin(1e-9));
}

TEST_CASE_METHOD(Snowballs, "A battle's text has the winners, the length and each side's units", "[battles]") {
  CHECK_THAT(text("battle game.drill yard --players doctrine,random --assumptions"),
             Contains("The Yard") && Contains("Winner") && Contains("Turns") && Contains("Reds (doctrine)") &&
                 Contains("Blues (random)") && Contains("Strength lost") && Contains("1,000 games") &&
                 Contains("A made-up game has no text."));
  CHECK_THAT(text("battle game.drill once --games 1"), Contains("after 1 turn.") && !Contains("Margin"));
}

TEST_CASE_METHOD(Snowballs, "A battle gives the same results on any engine and any number of threads", "[battles]") {
  const std::string flags = "--players doctrine,random --seed 5 ";
  Json first = yard(flags + "--trials 1100 --engine interpreter --threads 1");
  for (const std::string engine : {"interpreter", "jit"}) {
    first["engine"] = engine;
    for (const int threads : {1, 2, 3}) {
      CHECK(yard(fmt::format("{} --games 1100 --engine {} --threads {}", flags, engine, threads)) == first);
    }
  }
  CHECK(yard(flags + "--games 1100 --seed 6").at("sides") != first.at("sides"));
}

TEST_CASE_METHOD(Snowballs, "A mirrored scenario is even, unless one side plays better", "[battles]") {
  const auto share_of_reds = [&](const std::string& players) {
    const Json result = yard("--games 3000 --players " + players);
    const auto reds = outcome(result, "Reds").at("count").get<double>();
    const double decided = reds + outcome(result, "Blues").at("count").get<double>();
    return std::pair(reds / decided, near_share(0.5, decided));
  };
  for (const std::string players : {"doctrine", "random"}) {
    const auto [share, even] = share_of_reds(players);
    CHECK(share == even);
  }
  const auto [better, even] = share_of_reds("doctrine,random");
  CHECK((better > 0.5 && better != even));
  CHECK(share_of_reds("random,doctrine").first < 0.5);
}

TEST_CASE_METHOD(Snowballs, "A replayed game is the one that its batch played", "[battles]") {
  const auto reds_damage = [](const Json& result) {
    double damage = 0;
    for (const Json& unit : result.at("sides").at(0).at("units")) {
      damage += unit.at("count").get<double>() * unit.at("damage_dealt").get<double>();
    }
    return std::lround(damage * result.at("trials").get<double>());
  };
  const int game = GENERATE(2, 501, 777);
  const std::string flags = "--players random --seed 9 --engine jit";
  const Json before = yard(fmt::format("{} --games {}", flags, game - 1));
  const Json after = yard(fmt::format("{} --games {}", flags, game));
  const Json alone = yard(fmt::format("--players random --seed 9 --game {} --replay game.html", game));
  CHECK(alone.at("trials") == 1);
  CHECK(alone.at("outcomes").at(0).at("value") == alone.at("replay").at("value"));

  std::map<Json, int> wins{{alone.at("replay").at("value"), 1}};
  for (const Json& one : before.at("outcomes")) {
    wins[one.at("value")] += one.at("count").get<int>();
  }
  for (const Json& one : after.at("outcomes")) {
    CHECK(one.at("count") == wins[one.at("value")]);
  }
  long hits = 0;
  const Json phases = replay_in("game.html").at("phases");
  for (const Json& phase : phases) {
    hits += phase.at("player") == "first player" ? std::ssize(phase.at("log")) : 0;
  }
  CHECK(hits == reds_damage(after) - reds_damage(before));
}

TEST_CASE_METHOD(Snowballs, "A replay has the table and each phase, and needs nothing else", "[battles]") {
  CHECK(yard("--games 20 --replay game.html").at("trials") == 20);
  const Json replay = replay_in("game.html");
  CHECK(replay.at("table").at("width") == 60'000);
  CHECK(replay.at("measure") == Json{{"name", "cm"}, {"ticks", 1000}});
  CHECK(replay.at("table").at("areas").at(0).at("look") == "wood");
  CHECK(replay.at("phases").at(0).at("phase") == "Deployment");
  CHECK(replay.at("phases").at(0).at("pieces").at(0).at("base").at("y") == 5000);
  CHECK(replay.at("phases").at(1).at("phase") == "Throwing");
  CHECK_THAT(read_file(folder() / "game.html"), !Contains("src=") && !Contains("href=") && !Contains("@import"));
  CHECK(shell("ls -A | grep -c '^\\.'").out == "0\n");
}

TEST_CASE_METHOD(Snowballs, "Names in a battle stay text", "[battles]") {
  const std::string name = "</script><!--<script>alert(1)</script>&amp;";
  write("odd.scenario", fmt::format("{0}\nTable: 60cm x 60cm\nSide {0}\x1b[31m: kids\nSmall, at 9cm 5cm\n"
                                    "Side B: kids\nSmall, at 9cm 55cm\n",
                                    name));
  yard("--replay plain.html");
  CHECK_THAT(text("battle game.drill odd.scenario --games 9 --replay odd.html"), Contains(name) && !Contains("\x1b"));
  CHECK(replay_in("odd.html").at("title") == name);
  const auto tags_in = [&](const std::string& file) {
    const std::string page = read_file(folder() / file);
    return std::count(page.begin(), page.end(), '<');
  };
  CHECK(tags_in("odd.html") == tags_in("plain.html"));
}

TEST_CASE_METHOD(Snowballs, "A fault names its game and its line, and can be watched", "[battles]") {
  amend("rule ice {\n  after throw_at { require turn_number < 3 or d100 > 1 else \"{thrower} slips\" }\n}\n");
  const std::string command = "battle game.drill yard --with more.drill --seed 4 --players random";
  const Json fault = refusal(command, 1);
  CHECK(refusal(command + " --engine jit --threads 3", 1) == fault);
  CHECK(fault.at("line") == 2);
  CHECK_THAT(fault.at("message"), Contains("in game ") && Contains("slips"));

  const Result again = shell(fault.at("reproduce").get<std::string>());
  CHECK(again.status == 1);
  CHECK_THAT(again.err, Contains(fault.at("message").get<std::string>()));
  const Json replay = replay_in("game.html");
  CHECK(replay.at("phases").size() >= 5);
  CHECK_THAT(replay.at("ending").at("log").back(), Contains("more.drill:2") && Contains("slips"));
}

TEST_CASE_METHOD(Snowballs, "A fault in the deployment has its line and no replay", "[battles]") {
  write("off.scenario", "Off\nTable: 60cm x 60cm\nSide A: kids\nBig, at 70cm 5cm\nSide B: kids\nBig, at 9cm 55cm\n");
  const Json fault = refusal(std::string("battle game.drill off.scenario") + GENERATE("", " --replay game.html"), 1);
  CHECK(fault.at("line") == 4);
  CHECK_FALSE(fault.contains("reproduce"));
  CHECK_FALSE(std::filesystem::exists(folder() / "game.html"));
}

TEST_CASE_METHOD(Snowballs, "A game that never ends has a replay of bounded size", "[battles]") {
  amend("rule chatter {\n  before throw_at { while turn_number > 0 { say \"on and on\" } }\n}\n");
  refusal("battle game.drill yard --with more.drill --max-steps 5e6 --replay game.html", 3);
  CHECK_THAT(replay_in("game.html").at("ending").dump(), Contains("too long to show"));
}

TEST_CASE_METHOD(Snowballs, "A game that shows nothing has no replay", "[battles]") {
  amend("replace procedure show_deployment { show(5) }\n");
  CHECK(refusal("battle game.drill yard --with more.drill --replay game.html", 1).at("code") == "nothing-to-replay");
}

TEST_CASE_METHOD(Snowballs, "A replay that cannot be written leaves the old file as it was", "[battles]") {
  write("game.html", "old");
  const Result result = shell("trap '' XFSZ; ulimit -f 8; drillbook battle game.drill yard --replay game.html");
  CHECK(result.status == 3);
  CHECK_THAT(result.err, Contains("could not be written"));
  CHECK(read_file(folder() / "game.html") == "old");
  CHECK(shell("ls -A | grep -c '^\\.'").out == "0\n");
}

TEST_CASE_METHOD(Snowballs, "Wrong usage of battle says what is wrong", "[battles]") {
  const auto [arguments, words] = GENERATE(table<std::string, std::string>({
      {"", "needs a ruleset and then a scenario"},
      {"yard --games 0", "from 1 to"},
      {"yard --games 5 --trials 5", "one or the other"},
      {"yard --players clever", "no player `clever`"},
      {"yard --players doctrine,", "no player"},
      {"yard --players random,random,random", "no player"},
      {"yard --game 5", "--replay"},
      {"yard --game 0 --replay game.html", "from 1 to"},
      {"yard --replay game.drill", "ends in .html"},
      {"yard --replay absent/game.html", "no folder"},
      {"yard --replay folder.html", "not a file"},
  }));
  write("folder.html/inside", "");
  CHECK_THAT(refusal("battle game.drill " + arguments, 2).dump(), Contains(words));
}

void plays_to_the_end(const Path& scenario) {
  const Scratch scratch;
  const std::string battle =
      fmt::format("battle {} {}", shell_word(scenario.parent_path().parent_path()), shell_word(scenario));
  CHECK(scratch.ask(battle + " --games 4 --engine interpreter --players random").at("trials") == 4);
  CHECK(scratch.ask(battle + " --games 2 --engine interpreter --replay game.html").at("replay").at("turns") >= 1);
}

[[maybe_unused]] const bool battle_registered =
    register_files(files_under(Path(DRILLBOOK_SOURCE_DIR) / "rules", ".scenario"), "", "[scenarios]", plays_to_the_end);

}  // namespace
}  // namespace drillbook::testing
