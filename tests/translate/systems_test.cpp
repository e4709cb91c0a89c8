// Ways of writing data that particular games' authors use, on small invented catalogues.
#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <string>

#include "tests/import/samples.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

std::string priced(const std::string& name, int cost, const std::string& inner = "", const std::string& more = "") {
  return fmt::format(R"(<selectionEntry id="{0}" name="{0}" type="upgrade" {3}>
    <costs><cost name="pts" typeId="points" value="{1}"/></costs>{2}</selectionEntry>)",
                     name, cost, inner, more);
}

std::string holding(const std::string& entries) { return "<selectionEntries>" + entries + "</selectionEntries>"; }

class Town : public Scratch {
 public:
  void import_town(const std::string& inner) const {
    write("data/game.gst", system_xml());
    write("data/town.cat",
          R"(<catalogue id="Town" name="Town" gameSystemId="sys" type="catalogue">)" + inner + "</catalogue>");
    ask("import data --out game");
  }

  Json verdict(const std::string& lines) const {
    write("list.army", "Town, 1000 points\n" + lines + "\n");
    const Result result = run("army game/skirmish_sys.drill list.army --json");
    INFO(result);
    REQUIRE(result.json()["points"].is_number());
    return result.json();
  }

  Json first_unit() const { return ask("units game/skirmish_sys.drill")["units"].at(0); }
  std::string left_out() const { return read_file(folder() / "game/omissions.txt"); }
};

TEST_CASE_METHOD(Town, "an option may multiply its unit's cost") {
  import_town(holding(priced("Guards", 120, holding(priced("Doubled", 0)) + R"(<modifiers>
    <modifier type="multiply" field="points" value="2"><conditions>
      <condition type="atLeast" value="1" field="selections" scope="self" childId="Doubled"/>
    </conditions></modifier></modifiers>)")));
  CHECK(verdict("Guards\nGuards, Doubled")["points"] == 120 + 240);
}

TEST_CASE_METHOD(Town, "floor and ceil clamp a value after its sums, wherever they are written") {
  import_town(holding(priced("Guards", 10, holding(priced("Drum", 0) + priced("Rags", 0)) + R"(<modifiers>
    <modifier type="ceil" field="points" value="25"/>
    <modifier type="floor" field="points" value="4"/>
    <modifier type="increment" field="points" value="10"><repeats>
      <repeat value="1" repeats="1" field="selections" scope="self" childId="Drum"/></repeats></modifier>
    <modifier type="decrement" field="points" value="9"><repeats>
      <repeat value="1" repeats="1" field="selections" scope="self" childId="Rags"/></repeats></modifier>
    </modifiers>)")));
  const Json units = verdict("Guards, Drum\nGuards, Drum(2)\nGuards, Rags")["units"];
  CHECK(units.at(0)["points"] == 20);
  CHECK(units.at(1)["points"] == 25);
  CHECK(units.at(2)["points"] == 4);
}

TEST_CASE_METHOD(Town, "a default amount is part of the price") {
  const std::string captain = priced("Captain", 50, "", R"(defaultAmount="1,0")");
  import_town(holding(priced("Guards", 0,
                             holding(priced("Guard", 10, holding(captain), R"(defaultAmount="1,4")") +
                                     priced("Flag", 3, "", R"(defaultAmount="1")")))));
  CHECK(first_unit()["points"] == 5 * 10 + 3);
  CHECK(verdict("Guards, Guard(6), Flag(0)")["points"] == 60);
  CHECK(contains(left_out(), "default amount\n     1  Captain"));
}

TEST_CASE_METHOD(Town, "costs that are on no selection are reported") {
  const std::string cost = R"(<costs><cost name="pts" typeId="points" value="5"/></costs>)";
  import_town(fmt::format(R"(<forceEntries><forceEntry id="f" name="Levy">{0}</forceEntry></forceEntries>
    <categoryEntries><categoryEntry id="c" name="Elite">{0}</categoryEntry></categoryEntries>)",
                          cost) +
              holding(priced("Guards", 10, R"(<categoryLinks><categoryLink targetId="c"/></categoryLinks>
    <selectionEntryGroups><selectionEntryGroup id="g" name="Arms">
      <modifiers><modifier type="increment" field="points" value="2"/></modifiers>
    </selectionEntryGroup></selectionEntryGroups>)")));
  CHECK(contains(left_out(), "cost of a force\n     1  Levy"));
  CHECK(contains(left_out(), "cost of a category\n     1  Elite"));
  CHECK(contains(left_out(), "cost of a group\n     1  Arms"));
}

TEST_CASE_METHOD(Town, "changes to what is only shown leave a verdict whole") {
  import_town(holding(priced("Guards", 10, R"(<modifiers>
    <modifier type="prepend" field="name" value="Old"/>
    <modifier type="append" field="name" value="men" join=""/>
    <modifier type="set" field="annotation" value="tired"/></modifiers>)")));
  CHECK(first_unit()["name"] == "Old Guardsmen");
  CHECK(contains(left_out(), "modifier of annotation"));
  CHECK(verdict("Old Guardsmen")["assumptions"].empty());
}

TEST_CASE_METHOD(Town, "of several copies, only those with the option cost more") {
  const std::string turret = priced("Turret", 1, R"(<constraints>
    <constraint id="one" type="max" value="1" field="selections" scope="parent"/></constraints>)");
  import_town(holding(priced("Cart", 20, holding(priced("Gun", 2, holding(turret) + R"(<modifiers>
    <modifier type="set" field="points" value="6"><conditions>
      <condition type="equalTo" value="1" field="selections" scope="Gun" childId="Turret"/>
    </conditions></modifier></modifiers>)")))));
  const Json result = verdict("Cart, Gun(3), Turret(2)");
  CHECK(result["points"] == 20 + 2 + 2 * (6 + 1));
  CHECK(result["assumptions"].empty());
}

TEST_CASE_METHOD(Town, "a cost may depend on its unit's primary category") {
  const std::string skill = holding(priced("Skill", 4, R"(<modifiers><modifier type="set" field="points" value="9">
    <conditions><condition type="instanceOf" scope="primary-category" childId="lord"/></conditions>
    </modifier></modifiers>)"));
  import_town(
      R"(<categoryEntries><categoryEntry id="lord" name="Lord"/><categoryEntry id="foot" name="Foot"/></categoryEntries>)" +
      holding(priced("Mayor", 0,
                     skill + R"(<categoryLinks><categoryLink targetId="lord" primary="true"/></categoryLinks>)") +
              priced("Clerk", 0, skill + R"(<categoryLinks>
                <categoryLink targetId="foot" primary="true"/><categoryLink targetId="lord"/></categoryLinks>)")));
  const Json units = verdict("Mayor, Skill\nClerk, Skill")["units"];
  CHECK(units.at(0)["points"] == 9);
  CHECK(units.at(1)["points"] == 4);
}

TEST_CASE_METHOD(Town, "an option that only a later kind of force may take is offered there") {
  const std::string kind = R"(<forceEntries><forceEntry id="siege" name="Siege"/></forceEntries>)";
  const bool is_nested = GENERATE(false, true);
  import_town(
      (is_nested ? R"(<forceEntries><forceEntry id="h" name="Host">)" + kind + "</forceEntry></forceEntries>" : kind) +
      holding(priced("Guards", 10, holding(priced("Ladder", 3, R"(<modifiers>
    <modifier type="set" field="hidden" value="true"><conditions>
      <condition type="notInstanceOf" scope="force" childId="siege"/></conditions></modifier></modifiers>)")))));
  const Json siege = verdict("Siege:\nGuards, Ladder");
  CHECK(siege["points"] == 13);
  CHECK(siege["problems"].empty());
  CHECK(verdict("Warband:\nGuards, Ladder")["problems"].size() == 1);
}

TEST_CASE_METHOD(Town, "a count is not taken for the number that tells like options apart") {
  import_town(holding(priced("Guards", 0, holding(priced("Pike", 1) + priced("Pike", 10) + priced("Pike", 100)))));
  CHECK(verdict("Guards, Pike for Guards(2)")["points"] == 20);
  CHECK(verdict("Guards, Pike for Guards no. 2")["points"] == 100);
}

TEST_CASE_METHOD(Town, "numbers in the names of options are not counts") {
  import_town(holding(priced("Guards", 0, holding(priced("Pike", 1) + priced("Pike 2", 10) + priced("3x Bow", 100)))));
  CHECK(verdict("Guards, Pike(2)")["points"] == 2);
  CHECK(verdict("Guards, Pike 2")["points"] == 10);
  CHECK(verdict("Guards, 3x Bow")["points"] == 100);
}

}  // namespace
}  // namespace drillbook::testing
