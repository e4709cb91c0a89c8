// `import --onto`, on a small game and its adapter.
#include <catch2/catch.hpp>

#include "tests/import/samples.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

constexpr const char* small_adapter = R"(ruleset brawl
enum Arm { foot, horse "Light Horse" }
type Unit { arm: Arm = foot, blows: [int] = [1], armour: int? = none, reach: distance = 0cm }
value town -> int = 4
roll strike(attacker: Unit) = (attacker.blows.sum)d6 needing town
rule keen "Fierce" for Unit { strike += 1 }
rule flag "Banner" for Unit { strike.dice += 2 }
rule many_blows "Blows: D6+" for Unit { blows = [6] }
rule slow "Town: Wain" for Unit { reach = 1cm }
limit few "Horse": at most 1 Unit where it.arm == horse
example "One blow" { expect mean(strike(Unit())) == 1 / 2 }
)";

/// `stats` are its Arm, Blows, Armour and Reach.
std::string profiled_unit(const std::string& name, const std::vector<std::string>& stats, const std::string& rule) {
  return fmt::format(
      R"(<selectionEntry id="{0}" name="{0}" type="unit"><costs><cost typeId="points" value="10"/></costs>
      <profiles><profile id="{0}-p" name="{0}" typeName="Unit"><characteristics>
        <characteristic name="Arm">{1}</characteristic><characteristic name="Blows">{2}</characteristic>
        <characteristic name="Armour">{3}</characteristic><characteristic name="Reach">{4}</characteristic>
        <characteristic name="Luck">2</characteristic>
      </characteristics></profile></profiles>{5}
      <selectionEntries><selectionEntry id="{0}-drum" name="Drum" type="upgrade"/></selectionEntries>
      <entryLinks><entryLink id="{0}-l" targetId="banner" type="selectionEntry"/></entryLinks></selectionEntry>)",
      name, stats[0], stats[1], stats[2], stats[3],
      rule.empty() ? "" : fmt::format(R"(<rules><rule id="{0}-r" name="{1}"/></rules>)", name, rule));
}

void write_adapted_game(const Scratch& scratch) {
  std::string catalogue = catalogue_xml();
  catalogue.insert(catalogue.find("<selectionEntry id"),
                   profiled_unit("Axemen", {"Foot", "3/1", "5+", "6\""}, "FIERCE") +
                       profiled_unit("Riders", {"Light horse", "2", "-", "10cm"}, "Pathfinders") +
                       profiled_unit("Lords", {"Horse", "2", "45", "10cm"}, "") +
                       profiled_unit("Wain", {"Foot", "d6 +", "4+", "10cm"}, ""));
  scratch.write("data/game.gst", system_xml());
  scratch.write("data/Town.cat", catalogue);
  scratch.write("mine/brawl.drill", small_adapter);
}

constexpr const char* import_onto_brawl = "import data --onto mine/brawl.drill --out game";

std::string assumed_for(const Scratch& scratch, const std::string& rules, const std::string& unit) {
  return scratch.ask("odds " + rules + " 'strike(" + unit + ").score'").at("assumptions").dump();
}

TEST_CASE("onto: columns, rules and options become the base's", "[onto]") {
  const Scratch scratch;
  write_adapted_game(scratch);
  const Json omissions = scratch.ask(import_onto_brawl).at("systems").at(0).at("omissions");
  // The base has a `town` of its own.
  scratch.write("club.drill", R"(ruleset club extends "game"
example "Cells" {
  expect town_2.axemen.blows.size == 2 and town_2.axemen.armour == 5 and town_2.axemen.reach == 6in
  expect town_2.riders.arm == horse and town_2.riders.armour == none and town_2.riders.luck == 2
  expect town_2.lords.armour == none
  expect town_2.wain.blows.sum == 6 and town_2.wain.reach == 1cm
}
example "Rules" {
  expect mean(strike(town_2.axemen)) == 4 * 2 / 3
  expect mean(strike(town_2.axemen(banner))) == 6 * 2 / 3
  expect mean(strike(town_2.axemen(banner(0)))) == 4 * 2 / 3
})");
  const Result tested = scratch.run("test club.drill");
  INFO(tested);
  CHECK(tested.status == 0);

  const auto omission = [](const char* kind, const char* name, int count) {
    return Json{{"kind", kind}, {"name", name}, {"count", count}};
  };
  CHECK(omissions == Json{omission("option whose effect is not modelled", "Drum", 4),
                          omission("special rule that is not modelled", "Pathfinders", 1),
                          omission("stat that does not fit, left at its default", "Lords: Armour \"45\"", 1),
                          omission("stat that does not fit, read by a rule", "Wain: Blows \"d6 +\"", 1),
                          omission("stat that no rule reads", "Luck", 4), omission("unit with no stats", "Guards", 1)});
  CHECK(contains(read_file(scratch.folder() / "game/omissions.txt"), "Pathfinders"));

  scratch.write("one.army", "Town\nRiders, Banner\n");
  CHECK(scratch.ask("army game one.army").at("points") == 17);
  scratch.write("two.army", "Town\nRiders\nLords\n");
  CHECK(scratch.run("army game two.army").status == 1);
}

TEST_CASE("onto: an answer names what is not modelled for its own units", "[onto]") {
  const Scratch scratch;
  write_adapted_game(scratch);
  scratch.ask(import_onto_brawl);
  CHECK(assumed_for(scratch, "game", "town_2.axemen(banner)") == "[]");
  CHECK(contains(assumed_for(scratch, "game", "town_2.axemen(drum)"), "Drum"));
  CHECK(contains(assumed_for(scratch, "game", "town_2.riders"), "Pathfinders is not modelled"));
  CHECK(contains(assumed_for(scratch, "game", "town_2.guards"), "no stats"));
  CHECK(contains(assumed_for(scratch, "game", "town_2.lords"), "cannot be read"));
  scratch.write("club.drill", "ruleset club extends \"game\"\namend town_2.lords { armour: 4, loses armour_45 }\n");
  CHECK(assumed_for(scratch, "club.drill", "town_2.lords") == "[]");
}

TEST_CASE("onto: rosters are priced, and importing again needs the base", "[onto]") {
  const Scratch scratch;
  write_adapted_game(scratch);
  scratch.write("data/watch.ros", roster_xml());
  CHECK(scratch.ask(import_onto_brawl).at("systems").at(0).at("rosters").at(0).at("points") == 67);
  CHECK(scratch.ask(import_onto_brawl).at("systems").at(0).at("written").empty());
  const Result again = scratch.run("import data --out game");
  CHECK(again.status == 2);
  CHECK(contains(again.err, "--onto mine/brawl.drill"));
  const std::string main_file = "game/skirmish_sys.drill";
  REQUIRE(std::filesystem::exists(scratch.folder() / main_file));
  scratch.write(main_file, "\xEF\xBB\xBF" + read_file(scratch.folder() / main_file));  // As Notepad may save it.
  CHECK(contains(scratch.run("import data --out game").err, "--onto mine/brawl.drill"));
  CHECK(scratch.shell("mkdir moved && mv game mine moved && drillbook check moved/game").status == 0);
}

TEST_CASE("onto: a base that cannot take the data is refused before anything is written", "[onto]") {
  const Scratch scratch;
  write_adapted_game(scratch);
  const auto refusal = [&](const std::string& rules) {
    scratch.write("mine/brawl.drill", "ruleset brawl\n" + rules + "\n");
    const Result result = scratch.run(import_onto_brawl);
    CHECK(result.status != 0);
    CHECK(!std::filesystem::exists(scratch.folder() / "game"));
    return result.err;
  };
  CHECK(contains(refusal("type Troop { melee: int }"), "no `type Unit`"));
  CHECK(contains(refusal("type Unit { melee: int }"), "`melee` has no default"));
  CHECK(contains(refusal("type Unit { points: text }"), "`points`"));
  CHECK(contains(refusal("type Unit { melee: whole }"), "whole"));
  scratch.write("mine/brawl.drill", small_adapter);
  CHECK(scratch.run("import data --onto mine/brawl.drill --out mine").status == 2);
  scratch.write("data/other.gst", system_xml("two"));
  CHECK(contains(refusal("type Unit { melee: int = 0 }"), "one game"));
}

}  // namespace
}  // namespace drillbook::testing
