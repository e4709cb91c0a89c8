// `odds` and `army` read only what they reach of an imported package. They must say what the whole would.
#include <catch2/catch.hpp>
#include <filesystem>
#include <string>

#include "tests/import/samples.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

/// In the importer's layout.
void write_two_armies(const Scratch& scratch) {
  scratch.write("game/omissions.txt", "");
  scratch.write("game/game.drill", R"(ruleset game "Game"
import "orcs.drill"
import "elves.drill"
import "shared.drill"
type Unit {
  points: int = 0
  move: distance? = none
}
)");
  scratch.write("game/orcs.drill", R"(army orcs "Orcs"
units Unit for orcs {
  | id    | name     | points | move | rules |
  | boys  | Orc Boys | 10     | 10cm | Big Teeth |
  | troll | Troll    | 40     |      | |
}
modifier troll_price "Price of Troll": Unit.points += 5 when self is orcs.troll
assume "One is enough."
limit one_troll "Trolls" for orcs: at most 1 orcs.troll
limit pace "Pace" for orcs: require every(Unit).all(unit: unit.points != 11) else "too slow at {orcs.boys.move}"
)");
  scratch.write("game/elves.drill", R"(army elves "Elves"
units Unit for elves {
  | id     | name   | points | move | rules |
  | guard  | Guard  | 20     | 5in  | proud |
  | riders | Riders | 30     | 9in  | |
}
limit few_elves "Few" for elves in each host: at most 2 Unit
)");
  scratch.write("game/shared.drill", R"(rule teeth "Big Teeth" for Unit { self.points += 1 }
rule more_teeth "Big Teeth" for Unit { self.points += 100 }
rule proud "Proud" for Unit { self.points += 2 }
value is_rare(unit: Unit) -> bool = unit is orcs.troll
  or unit is elves.riders
option flag "War Flag"(count: int = 1) for Unit
  costs if is_rare(self) then 9 else 3
  only if not (self is elves.guard) else "it is not on offer"
value unused -> int = 1
  modifier tax "Tax": Unit.points += 1000 when self is elves.guard
)");
}

/// Without omissions.txt a package counts as written by hand, and is read whole.
Result run_both_ways(const Scratch& scratch, const std::string& arguments) {
  Result part = scratch.run(arguments + " --json");
  std::filesystem::rename(scratch.folder() / "game/omissions.txt", scratch.folder() / "aside");
  const Result whole = scratch.run(arguments + " --json");
  std::filesystem::rename(scratch.folder() / "aside", scratch.folder() / "game/omissions.txt");
  CAPTURE(arguments);
  CHECK(part.status == whole.status);
  CHECK(part.out == whole.out);
  CHECK(part.err == whole.err);
  return part;
}

Json only_value(const Result& result) { return result.json().at("outcomes").at(0).at("value"); }

TEST_CASE("focus: a query has the same answer from part of a package") {
  const Scratch scratch;
  write_two_armies(scratch);
  const auto ask = [&](const std::string& query, const std::string& flags = "") {
    return run_both_ways(scratch, "odds game/game.drill " + shell_word(query) + flags);
  };
  CHECK(only_value(ask("orcs.boys.points")) == 10 + 1);
  CHECK(only_value(ask("orcs.troll(flag).points")) == 40 + 5 + 9);
  CHECK(only_value(ask("elves.guard.points")) == 20 + 2 + 1000);
  CHECK(only_value(ask("if is_rare(elves.riders) then elves.riders.points else 0")) == 30);
  CHECK(ask("orcs.boys.move").status == 0);  // In inches, which the elves use more.
  CHECK(ask("orcs.trol.points").status == 1);

  scratch.write("dear.drill", "amend orcs.boys { points: elves.riders.points, gains proud }\nremove troll_price\n");
  ask("orcs.boys.points + orcs.troll.points", " --with dear.drill");
  scratch.write("sheet.drill", "units Unit for orcs from \"more.csv\"\n");
  scratch.write("more.csv", "id,points,rules\ngiant,7,Big Teeth\n");
  CHECK(only_value(ask("orcs.giant.points + if unused == 1 then 0 else 1", " --with sheet.drill")) == 7 + 1);
  scratch.write("clash.drill", "value proud -> int = 3\n");
  CHECK(ask("orcs.boys.points", " --with clash.drill").status == 1);
}

TEST_CASE("focus: a list has the same verdict from part of a package") {
  const Scratch scratch;
  write_two_armies(scratch);
  const auto judge = [&](const std::string& list) {
    scratch.write("my.army", list);
    return run_both_ways(scratch, "army game/game.drill my.army").json();
  };
  CHECK(judge("Orcs, 500 points\n2 x Orc Boys, war flag\nTroll (War Flag)\n").at("points") == 2 * 14 + 54);
  // 10cm, in the measure that the elves make the commonest.
  CHECK_THAT(judge("Orcs\nOrc Boys\n").at("problems").dump(), Catch::Contains("too slow at 500in / 127"));
  CHECK(judge("Orcs Army\n2 x troll\n").at("problems").size() == 1);
  CHECK(judge("Orcs\nHost: First\ntroll\n").at("legal") == true);
  CHECK(judge("Elves\nGuard, flag\n2 x Riders\n").at("problems").size() == 2);
  CHECK(judge("Orcs\nRiders\n").at("points").is_null());
  CHECK(judge("Orks\ntroll\n").at("points").is_null());
}

TEST_CASE("focus: a mistake is reported by what reaches it, and by check") {
  const Scratch scratch;
  write_two_armies(scratch);
  const std::string shared = read_file(scratch.folder() / "game/shared.drill");
  scratch.write(
      "game/shared.drill",
      "rule proud \"Proud\" for Unit { self.pionts += 2 }\n" + shared.substr(0, shared.find("rule proud")) +
          shared.substr(shared.find("value is_rare"), shared.find("value unused") - shared.find("value is_rare")));
  scratch.write("my.army", "Orcs\nOrc Boys, War Flag\n");
  CHECK(only_value(scratch.run("odds game/game.drill orcs.boys.points --json")) == 11);
  CHECK(scratch.ask("army game/game.drill my.army").at("points") == 14);
  CHECK(run_both_ways(scratch, "odds game/game.drill elves.guard.points").status == 1);
  CHECK(scratch.run("check game/game.drill").status == 1);
}

TEST_CASE("focus: what import writes is read in part") {
  const Scratch scratch;
  scratch.write("data/game.gst", system_xml());
  scratch.write("data/Town.cat", catalogue_xml());
  scratch.write("data/Port.cat", catalogue_xml("Port", 50));
  const std::string ruleset = scratch.ask("import data --out game").at("systems").at(0).at("ruleset");
  scratch.write("my.army", "Town\nGuards, Banner\n");
  CHECK(run_both_ways(scratch, "army " + ruleset + " my.army").json().at("points") == 30 + 7);

  std::string port = read_file(scratch.folder() / "game/armies/port.drill");
  scratch.write("game/armies/port.drill", port.replace(port.find("| 50"), 4, "| 5?"));
  CHECK(scratch.run("check " + ruleset).status == 1);
  CHECK(scratch.run("odds " + ruleset + " port.guards.points").status == 1);
  CHECK(only_value(scratch.run("odds " + ruleset + " town.guards.points --json")) == 30);
  CHECK(scratch.ask("army " + ruleset + " my.army").at("points") == 30 + 7);
}

}  // namespace
}  // namespace drillbook::testing
