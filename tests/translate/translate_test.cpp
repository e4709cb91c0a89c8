// Small invented data, imported and then judged by the real program.
#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

std::string wrap(const std::string& tag, const std::string& inner) { return fmt::format("<{0}>{1}</{0}>", tag, inner); }

std::string entry(const std::string& name, double cost, const std::string& inner = "") {
  return fmt::format(R"(<selectionEntry id="{0}" name="{0}" type="unit" import="true">
    <costs><cost typeId="p" value="{1}"/></costs>{2}</selectionEntry>)",
                     name, cost, inner);
}

std::string entries(const std::string& inner) { return wrap("selectionEntries", inner); }

std::string bound(const std::string& type, int value, const std::string& scope) {
  return wrap("constraints", fmt::format(R"(<constraint id="c" type="{}" value="{}" field="selections" scope="{}"/>)",
                                         type, value, scope));
}

std::string one_more_per(int step, const std::string& query) {
  return fmt::format(R"(<modifiers><modifier type="increment" field="c" value="1"><repeats>
    <repeat value="{}" repeats="1" {}/></repeats></modifier></modifiers>)",
                     step, query);
}

std::string link_to(const std::string& target) {
  return fmt::format(R"(<entryLinks><entryLink id="to-{0}" name="{0}" targetId="{0}" type="selectionEntry"
    import="true"/></entryLinks>)",
                     target);
}

std::string catalogue_link(const std::string& target, bool imports_roots) {
  return fmt::format(
      R"(<catalogueLinks><catalogueLink id="same" targetId="{}" importRootEntries="{}"/></catalogueLinks>)", target,
      imports_roots);
}

class Imported : public Scratch {
 public:
  void catalogue(const std::string& name, const std::string& inner, bool is_library = false) const {
    write("data/" + name + ".cat", fmt::format(R"(<catalogue id="{0}" name="{0}" library="{1}" gameSystemId="g"
      battleScribeVersion="2.03">{2}</catalogue>)",
                                               name, is_library, inner));
  }

  void import_all() const {
    write("data/game.gst", R"(<gameSystem id="g" name="Game" revision="1" battleScribeVersion="2.03">
      <costTypes><costType id="p" name="pts"/></costTypes></gameSystem>)");
    const Result result = run("import data --out game");
    INFO(result);
    REQUIRE(result.status == 0);
  }

  void import_army(const std::string& inner) const {
    catalogue("North", inner);
    import_all();
  }

  Json judge(const std::string& units, int limit = 1000) const {
    write("list.army", fmt::format("North, {} points\n{}\n", limit, units));
    const Result result = run("army game/game.drill list.army --json");
    INFO(result);
    REQUIRE(result.json()["points"].is_number());
    return result.json();
  }

  std::size_t problems(const std::string& units, int limit = 1000) const {
    return judge(units, limit)["problems"].size();
  }
  /// The only one, as "line: message".
  std::string complaint(const std::string& units) const {
    const Json found = judge(units)["problems"];
    REQUIRE(found.size() == 1);
    return found[0]["line"].dump() + ": " + found[0]["message"].get<std::string>();
  }
  Json units() const { return ask("units game/game.drill")["units"]; }
  std::string omissions() const { return read_file(folder() / "game/omissions.txt"); }
};

TEST_CASE_METHOD(Imported, "a unit keeps the quotes and dashes of its printed name, and a list need not") {
  const std::string name = "Emperor’s “Own” – 2nd…";
  import_army(entries(entry(name, 10, bound("max", 1, "roster"))));
  CHECK(units()[0]["name"] == name);
  for (const std::string& typed : {name, std::string("Emperor's \"Own\" - 2nd...")}) {
    CHECK(judge(typed)["points"] == 10);
    CHECK(problems("2 x " + typed) == 1);
  }
}

TEST_CASE_METHOD(Imported, "a limit in a force is not a limit in the roster") {
  import_army(entries(entry("Tank", 10, bound("max", 1, "force")) + entry("Hero", 10, bound("max", 1, "roster"))));
  CHECK(problems("Force: A\nTank\nForce: B\nTank") == 0);
  CHECK(problems("Force: A\nTank\nTank\nForce: B\nHero") == 1);
  CHECK(problems("Force: A\nHero\nForce: B\nHero") == 1);
  CHECK(judge("Tank")["assumptions"].empty());
}

std::string category_link(const std::string& target, const std::string& inner = "") {
  return fmt::format(R"(<categoryLink id="to-{0}" targetId="{0}" primary="true">{1}</categoryLink>)", target, inner);
}

std::string force(const std::string& name, const std::string& links, const std::string& more = "") {
  return fmt::format(R"(<forceEntry id="{0}" name="{0}">{1}{2}</forceEntry>)", name, wrap("categoryLinks", links),
                     more);
}

/// Force A allows no Vehicles, and force B two. Only A has a place for Infantry.
std::string two_kinds(const std::string& more_entries = "") {
  return R"(<categoryEntries><categoryEntry id="v" name="Vehicles"/><categoryEntry id="i" name="Infantry"/></categoryEntries>)" +
         wrap("forceEntries", force("A", category_link("v", bound("max", 0, "force")) + category_link("i")) +
                                  force("B", category_link("v", bound("max", 2, "force")))) +
         entries(entry("Tank", 10, wrap("categoryLinks", category_link("v"))) +
                 entry("Foot", 1, wrap("categoryLinks", category_link("i"))) + more_entries);
}

TEST_CASE_METHOD(Imported, "a limit holds only in forces of its kind") {
  import_army(two_kinds());
  CHECK(problems("A:\nB:\nTank") == 0);
  CHECK(problems("A:") == 0);
  CHECK(complaint("A:\nTank\nB:") == "3: Vehicles: A has 1, but may have at most 0");
  CHECK(problems("B: First\n2 x Tank\nB: Second\n2 x Tank") == 0);
  CHECK(complaint("b: First\n3 x Tank") == "3: Vehicles: First has 3, but may have at most 2");
  CHECK(contains(complaint("B:\nFoot"), "has no place for"));
  CHECK(judge("B:\nTank")["assumptions"].empty());
}

TEST_CASE_METHOD(Imported, "a force that names no kind is of the first, and a misspelt kind is refused") {
  import_army(two_kinds());
  CHECK(problems("Tank") == 1);
  CHECK(problems("Force: Mine\nTank") == 1);
  CHECK(contains(judge("Foot")["assumptions"].dump(), "taken to be A."));
  for (const char* start : {"C:", "C: Mine"}) {
    write("list.army", fmt::format("North\n{}\nTank\n", start));
    const Result result = run("army game/game.drill list.army");
    CHECK(result.status == 1);
    CHECK(contains(run("army game/game.drill list.army --json").out, "list-unknown-kind"));
    CHECK(contains(result.out + result.err, "A or B"));
  }
}

TEST_CASE_METHOD(Imported, "a unit with two primary categories needs a place for only one") {
  import_army(two_kinds(entry("Walker", 1, wrap("categoryLinks", category_link("v") + category_link("i")))));
  CHECK(problems("B:\nWalker") == 0);
}

TEST_CASE_METHOD(Imported, "a unit that is not on offer names what that turns on") {
  import_army(
      entries(entry("Duke", 1) + entry("Page", 1, R"(<modifiers><modifier type="set" field="hidden" value="true">
    <conditions><condition type="lessThan" value="1" field="selections" scope="force" childId="Duke"/></conditions>
    </modifier></modifiers>)")));
  CHECK(problems("Duke\nPage") == 0);
  CHECK(contains(complaint("Page"), "2: Page (not on offer with the rest of this list; see Duke)"));
}

TEST_CASE_METHOD(Imported, "an option is counted across its force") {
  import_army(entries(entry("Squad", 1, entries(entry("Flag", 1, bound("max", 1, "force"))))));
  CHECK(problems("Force: A\nSquad, Flag\nForce: B\nSquad, Flag") == 0);
  CHECK(complaint("Force: A\n2 x Squad, Flag") == "2: Flag: A has 2, but may have at most 1");
}

TEST_CASE_METHOD(Imported, "conditions follow the kind of force") {
  const auto hidden_if = [](const std::string& condition) {
    return fmt::format(R"(<modifiers><modifier type="set" field="hidden" value="true"><conditions><condition {}/>
      </conditions></modifier></modifiers>)",
                       condition);
  };
  const std::string in_b = R"(type="instanceOf" field="selections" scope="force" childId="B")";
  import_army(
      two_kinds(entry("Scout", 1, hidden_if(in_b)) + entry("Clerk", 1, entries(entry("Pen", 1, hidden_if(in_b)))) +
                entry("Envoy", 1, hidden_if(R"(type="lessThan" value="1" field="forces" scope="roster" childId="B")")) +
                entry("Cook", 1, bound("max", 1, "B"))));
  CHECK(problems("A:\nScout\nClerk, Pen\nEnvoy\n2 x Cook\nB:\nClerk\nCook") == 0);
  CHECK(problems("B:\nScout") == 1);
  CHECK(problems("B:\nClerk, Pen") == 1);
  CHECK(problems("A:\nEnvoy") == 1);
  CHECK(problems("B:\n2 x Cook") == 1);
}

TEST_CASE_METHOD(Imported, "options that wait for a force of another kind are reported, and not unfolded") {
  import_army(two_kinds(entry("Clerk", 1, entries(entry("Medal", 1, R"(<modifiers><modifier type="set" field="hidden"
    value="true"><conditions><condition type="lessThan" value="1" field="forces" scope="roster" childId="B"/>
    </conditions></modifier></modifiers>)")))));
  CHECK(contains(omissions(), "hidden entry\n     1  Medal"));
}

TEST_CASE_METHOD(Imported, "a limit in a force may grow with the whole roster") {
  import_army(entries(
      entry("Gun", 1, bound("max", 0, "force") + one_more_per(100, R"(field="p" scope="roster" childId="any")")) +
      entry("Keep", 100)));
  CHECK(problems("Force: A\nGun\nForce: B\nGun\nKeep") == 0);
  CHECK(complaint("Force: A\n2 x Gun\nForce: B\nKeep") ==
        "3: Gun (1 per 100 points spent): A has 2, but may have at most 1");
}

TEST_CASE_METHOD(Imported, "a limit says `per` where that means the same") {
  import_army(
      entries(entry("Foot", 1,
                    bound("min", 0, "roster") + one_more_per(500, R"(field="limit::p" scope="roster" childId="any")")) +
              entry("Gun", 1,
                    bound("max", 0, "force") + one_more_per(2, R"(field="selections" scope="force" childId="Foot")"))));
  const std::string army = read_file(folder() / "game/armies/north.drill");
  CHECK(contains(army, "at least 1 north.foot per 500 points"));
  CHECK(contains(army, "at most 1 north.gun per 2 north.foot"));
  CHECK(problems("2 x Foot\nGun") == 0);
  CHECK(problems("Foot\nGun") == 2);
}

TEST_CASE_METHOD(Imported, "a roster's forces keep their kinds") {
  write("data/r.ros", R"(<roster name="r" gameSystemId="g" battleScribeVersion="2.03"><forces>
    <force entryId="A" catalogueId="North"/>
    <force entryId="B" catalogueId="North"><selections><selection entryId="Tank" number="1"/></selections></force>
    </forces></roster>)");
  import_army(two_kinds());
  CHECK(read_file(folder() / "game/lists/r.army") == "north\n\na:\n\nb:\ntank\n");
  CHECK(run("army game/game.drill game/lists/r.army").status == 0);
}

TEST_CASE_METHOD(Imported, "a cap on a shared percentage is exact") {
  import_army(entries(entry("Lord", 650) + entry("Hero", 350) + entry("Champion", 351)));
  write("game/game.drill", read_file(folder() / "game/game.drill") +
                               "limit half \"Characters\": at most 50% * points_limit points of Unit\n");
  CHECK(problems("Lord\nHero", 2000) == 0);
  CHECK(problems("Lord\nChampion", 2000) == 1);
}

TEST_CASE_METHOD(Imported, "a limit follows the points limit") {
  import_army(entries(
      entry("Cruiser", 100,
            bound("max", 0, "roster") + one_more_per(500, R"(field="limit::p" scope="roster" childId="any")"))));
  CHECK(problems("2 x Cruiser", 500) == 1);
  CHECK(problems("2 x Cruiser", 999) == 1);
  CHECK(problems("2 x Cruiser", 1000) == 0);
}

TEST_CASE_METHOD(Imported, "a limit follows the points spent, rounded up") {
  import_army(entries(entry("Gun", 500,
                            bound("max", 0, "roster") +
                                one_more_per(1000, R"(field="p" scope="roster" childId="any" roundUp="true")")) +
                      entry("Boy", 1)));
  CHECK(problems("2 x Gun", 2000) == 1);
  CHECK(problems("2 x Gun\nBoy", 2000) == 0);
}

TEST_CASE_METHOD(Imported, "a library's units are offered only if they are imported") {
  const bool imports_roots = GENERATE(false, true);
  catalogue("Library", link_to("Captain") + wrap("sharedSelectionEntries", entry("Captain", 50)), true);
  import_army(catalogue_link("Library", imports_roots) + link_to("Captain"));
  CHECK(units().size() == (imports_roots ? 2 : 1));
}

TEST_CASE_METHOD(Imported, "catalogue links with one id are both followed") {
  catalogue("A", catalogue_link("B", true) + entries(entry("Archer", 5)), true);
  catalogue("B", entries(entry("Bowman", 7)), true);
  import_army(catalogue_link("A", true));
  CHECK(judge("Archer\nBowman")["points"] == 12);
  CHECK(contains(omissions(), "North.cat:2 and data/A.cat:2"));
}

TEST_CASE_METHOD(Imported, "a repeat counts within its own unit") {
  const std::string lance = entry(
      "Lance", 2, bound("max", 0, "parent") + one_more_per(3, R"(field="selections" scope="parent" childId="Rider")"));
  import_army(entries(entry("Troop", 0, entries(entry("Rider", 10, bound("min", 3, "parent")) + lance))));
  CHECK(problems("Troop, Lance\nTroop, Rider(6), Lance(2)") == 0);
  CHECK(problems("Troop, Lance(2)\nTroop, Rider(6)") == 1);
  CHECK(complaint("Troop, Rider(6), Lance(2)\nTroop, Rider(5), Lance(2)") ==
        "3: Lance: Troop has 2, but may have at most 1");
  CHECK(complaint("Troop, Rider(2)") == "2: Troop cannot take Rider(2): a unit takes at least 3");
}

TEST_CASE_METHOD(Imported, "defaults are priced, and grow with their models") {
  const std::string rifle = entry("Rifle", 1.5, bound("min", 1, "parent"));
  import_army(entries(entry("Squad", 5, entries(entry("Soldier", 10, bound("min", 4, "parent") + entries(rifle))))));
  CHECK(units()[0]["points"] == 5 + 4 * 11.5);
  CHECK(judge("Squad, Soldier(6)")["points"] == 5 + 6 * 11.5);
  CHECK(judge("Squad, Soldier(6), Rifle(8)")["points"] == 5 + 60 + 12);
}

TEST_CASE_METHOD(Imported, "options that share a name keep their own costs") {
  import_army(
      entries(entry("Squad", 0, entries(entry("Pistol", 1) + entry("Sergeant", 10, entries(entry("Pistol", 4)))))));
  CHECK(judge("Squad, Pistol, Sergeant")["points"] == 11);
  CHECK(judge("Squad, Sergeant, Pistol for Sergeant")["points"] == 14);
  CHECK(problems("Squad, Pistol for Sergeant") == 1);
}

TEST_CASE_METHOD(Imported, "an id that is made up never spells the name of another entry") {
  const std::string second_gun = R"(<selectionEntry id="other" name="Gun" type="unit"/>)";
  // The army has the id `north`, so the option North needs another.
  import_army(entries(entry("Gun", 1, entries(entry("North", 3) + entry("North 2", 5))) + second_gun +
                      entry("Gun 2", 7) + entry("2nd Foot", 10) + entry("The 2nd Foot", 20)));
  CHECK(judge("Gun 2")["points"] == 7);
  CHECK(judge("2nd Foot")["points"] == 10);
  CHECK(judge("The 2nd Foot")["points"] == 20);
  CHECK(judge("Gun, North")["points"] == 1 + 3);
  CHECK(judge("Gun, North 2(1)")["points"] == 1 + 5);
}

TEST_CASE_METHOD(Imported, "a limit on an entry that is both a unit and an option counts both, in either order") {
  const std::string hero = entry("Hero", 1, bound("max", 1, "roster"));
  const std::string squad = entry("Squad", 1, link_to("Hero"));
  import_army(entries(GENERATE(true, false) ? hero + squad : squad + hero));
  CHECK(problems("Squad, Hero") == 0);
  CHECK(problems("Squad, Hero\nSquad, Hero") == 1);
  CHECK(problems("Hero\nSquad, Hero") == 1);
}

TEST_CASE_METHOD(Imported, "a cost may depend on the unit's size") {
  import_army(entries(entry("Mob", 90, entries(entry("Boy", 0, bound("min", 10, "parent"))) + R"(<modifiers>
    <modifier type="set" field="p" value="170"><conditions><condition type="atLeast" value="11" field="selections"
    scope="Mob" childId="Boy"/></conditions></modifier></modifiers>)")));
  CHECK(judge("Mob")["points"] == 90);
  CHECK(judge("Mob, Boy(11)")["points"] == 170);
}

TEST_CASE_METHOD(Imported, "a dangling link and a cycle are reported, and spoil nothing else") {
  import_army(entries(entry("Duke", 1, link_to("lost")) + entry("Earl", 2) + entry("Baron", 4, link_to("Baron"))));
  CHECK(contains(omissions(), "dangling link\n     1  lost to lost (data/North.cat:"));
  CHECK(contains(omissions(), "link cycle\n     1  Baron"));
  const Json verdict = judge("Duke\nEarl\nBaron");
  CHECK(verdict["points"] == 7);
  CHECK(verdict["assumptions"].size() == 1);
}

TEST_CASE_METHOD(Imported, "a stat that does not fit its column is not guessed") {
  const auto unit = [](const std::string& name, const std::string& armour) {
    return entry(name, 1,
                 fmt::format(R"(<profiles><profile id="{0}p" name="{0}"><characteristics>
      <characteristic name="Hits">3</characteristic><characteristic name="Armour">{1}</characteristic>
      </characteristics></profile></profiles>)",
                             name, armour));
  };
  import_army(entries(unit("Foot", "6+") + unit("Horse", "4+") + unit("Odd", "45")));
  CHECK(contains(omissions(), "Odd: Armour \"45\""));
  CHECK(outcome(ask("odds game/game.drill 'north.horse.armour == 4 and north.odd.armour == none'"), true).is_object());
}

TEST_CASE_METHOD(Imported, "a cost that depends on the rest of the list is reported") {
  import_army(entries(entry("Duke", 1) + entry("Page", 9, R"(<modifiers><modifier type="set" field="p" value="0">
    <conditions><condition type="atLeast" value="1" field="selections" scope="roster" childId="Duke"/></conditions>
    </modifier></modifiers>)")));
  CHECK(contains(omissions(), "cost that depends on the rest of the list\n     1  Page"));
  CHECK(judge("Duke\nPage")["assumptions"].size() == 1);
}

TEST_CASE_METHOD(Imported, "links that double at every step are cut short") {
  constexpr int steps = 30;
  std::string shared;
  for (int step = 0; step < steps; ++step) {
    const std::string link = fmt::format(R"(<entryLink targetId="s{}" type="selectionEntryGroup"/>)", step + 1);
    shared +=
        fmt::format(R"(<selectionEntryGroup id="s{}">{}</selectionEntryGroup>)", step, wrap("entryLinks", link + link));
  }
  import_army(
      wrap("sharedSelectionEntryGroups", shared) +
      entries(entry("Hydra", 3, wrap("entryLinks", R"(<entryLink targetId="s0" type="selectionEntryGroup"/>)"))));
  CHECK(contains(omissions(), "options beyond the bound"));
  CHECK(judge("Hydra")["points"] == 3);
}

TEST_CASE_METHOD(Imported, "names and descriptions stay text") {
  const std::string name = "=&quot;{1}&quot; \\ &lt;b&gt;";
  import_army(entries(entry(name, 1, entries(entry("a|{b}", 1, bound("max", 1, "roster"))) + R"(<rules><rule id="r"
    name="if"><description>" }&#10;| {x} # \</description></rule></rules>)") +
                      entry("#1 | 2", 2)));
  CHECK(units()[0]["name"] == R"(="{1}" \ <b>)");
  CHECK(units()[1]["points"] == 2);
  CHECK(contains(omissions(), "#1 | 2"));
}

}  // namespace
}  // namespace drillbook::testing
