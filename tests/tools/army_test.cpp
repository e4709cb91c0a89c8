#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

constexpr std::string_view game = R"(
ruleset game
enum Mood { calm, angry }
type Unit { is_gun: bool = false, points: int, mood: Mood = calm, men: int = 100 }
army north "The North"
army south
units Unit for north, south {
  | id   | name                  | is_gun | points |
  | foot | Line Foot (1,500 men) |        | 10     |
  | guns | 3 inch Rifle 10#      | yes    | 30     |
}
category banner "banner" for Unit { at most 1 per unit, each at most 1 per army }
option stand "Stand, Boys!" in banner costs 5 only if not is_gun else "guns carry no banner" { }
option yell in banner costs 1 { }
option drilled(level: int) for Unit costs 2 * level { }
rule secret for Unit { }
modifier anger: Unit.points += 100 when self.mood == angry

limit most_guns "Guns" for north: at most 1 guns per 100 points
limit fewest_foot "Foot" for north: at least 2 foot per 100 points
limit budget "Gun budget" for south: at most 50% * points_limit points of Unit where is_gun
limit escorts "Escorts" for south: at most 1 guns per 2 Unit where not is_gun
limit brigades "Brigade size" in each brigade: at most 8 Unit
limit mixed "Brigades" in each brigade: require not every(Unit).all(it.is_gun) else "guns cannot stand alone"
)";

Json verdict_on(const std::string& list, const std::string& more = "") {
  const Scratch scratch;
  scratch.write("game.drill", game);
  scratch.write("cheap.drill", "amend north.foot { points: 1 }\nremove most_guns\n");
  scratch.write("list.army", list);
  const Result result = scratch.run("army game.drill list.army --json " + more);
  INFO(result);
  Json verdict = result.json();
  CHECK(result.status == (verdict.at("legal") ? 0 : 1));
  return verdict;
}

/// Each as "line code".
std::vector<std::string> problems_in(const std::string& list, const std::string& more = "") {
  const Json verdict = verdict_on(list, more);
  std::vector<std::string> problems;
  for (const Json& problem : verdict.at("problems")) {
    problems.push_back(problem.at("line").dump() + " " + problem.at("code").get<std::string>());
  }
  return problems;
}

using Lines = std::vector<std::string>;

TEST_CASE("a count and a name may be written in many ways", "[commands]") {
  const std::string line = GENERATE("3x foot", "3 x FOOT", "x3 foot", "foot x3", "foot x 3", "Foot 3x", "foot, x3",
                                    "3 foot", "3 × foot", "7. 3 x foot", "- 3X north.foot  # a comment",
                                    "3 x line foot (1,500 men)", "3\u00A0x\u00A0Line_Foot 1500 men");
  INFO(line);
  const Json verdict = verdict_on("North, 100 points\n" + line + "\n");
  CHECK(verdict.at("points") == 30);
  CHECK(verdict.at("legal") == true);
}

TEST_CASE("a heading may be written in many ways", "[commands]") {
  const std::string heading = GENERATE("north, 1000 points", "The North 1,000 pts", "NORTH ARMY (1000 Points)",
                                       "North;1 000 points;", "North, 1000");
  INFO(heading);
  CHECK(verdict_on(heading + "\n8 x foot\n").at("points_limit") == 1000);
}

TEST_CASE("names may hold commas, numbers and signs, and options may take values", "[commands]") {
  CHECK(verdict_on("North\n2 x foot\n3 inch Rifle 10#\n").at("points") == 50);
  CHECK(verdict_on("North\nfoot, Stand, Boys!, drilled(3)\n").at("points") == 10 + 5 + 6);
  CHECK(verdict_on("North\nfoot(yell, angry)\nfoot; name: 1st Foot\n").at("points") == 111 + 10);
}

TEST_CASE("each broken limit is told once, at its line", "[commands]") {
  CHECK(problems_in("North, 100 points\n8 x foot, drilled(2)\n") == Lines{"1 list-overspent"});
  CHECK(problems_in("North, 199 points\n2 x foot\nguns\nguns\nguns\n") == Lines{"4 list-too-many"});
  CHECK(problems_in("North, 200 points\n3 x foot\n") == Lines{"1 list-too-few"});
  CHECK(problems_in("North, 99 points\nguns\n") == Lines{"1 list-requirement"});
  CHECK(problems_in("North\nfoot\nguns, stand\n") == Lines{"3 list-option-not-allowed"});
  CHECK(problems_in("North\n2 x foot, secret\n") == Lines{"2 list-rule-not-for-sale"});
  CHECK(problems_in("North\nfoot, stand, yell\n") == Lines{"2 list-too-many-of-a-kind"});
  CHECK(problems_in("North\nfoot, yell\n2 x foot, yell\n") == Lines{"3 list-option-repeated"});
}

TEST_CASE("limits may count points, other units or groups", "[commands]") {
  CHECK(problems_in("South, 120 points\n4 x foot\n2 x guns\n").empty());
  CHECK(problems_in("South, 119 points\n4 x foot\n2 x guns\n") == Lines{"3 list-too-many"});
  CHECK(problems_in("South, 200 points\n3 x foot\n2 x guns\n") == Lines{"3 list-too-many"});
  CHECK(problems_in("South\nFirst:\n8 x foot\nBrigade: Second\n8 x foot\n").empty());
  CHECK(problems_in("South\nFirst:\n9 x foot\nSecond:\nguns\n") == Lines{"3 list-too-many", "4 list-requirement"});
}

TEST_CASE("a ruleset may have kinds of force", "[commands]") {
  const Scratch scratch;
  scratch.write("game.drill", R"(ruleset game
type Unit { points: int = 1 }
units Unit {
  | id   |
  | foot |
}
enum ForceKind { patrol "Patrol Detachment", battalion "Battalion Detachment" }
state forces: [ForceKind] = []
state this_force: ForceKind = patrol
limit small in each patrol: at most 4 Unit
limit large in each battalion: at least 5 Unit
limit odd in each force: require every(Unit).size != 7 when this_force == battalion
limit patrols "Patrols": require forces.count(it == patrol) <= 2
)");
  const auto problems = [&](const std::string& list) {
    scratch.write("list.army", list);
    return scratch.run("army game.drill list.army --json").json().at("problems");
  };
  CHECK(problems("Patrol: Scouts\n4 x foot\nBattalion Detachment:\n5 x foot\n").empty());
  CHECK(problems("Battalion:\n4 x foot\npatrol:\n7 x foot\n").size() == 2);
  CHECK(problems("Battalion:\n7 x foot\n").size() == 1);
  CHECK(problems("Patrol:\nPatrol:\nPatrol:\n").at(0).at("message") ==
        "Patrols: the list has 3, but may have at most 2");
  CHECK(problems("Patrl:\nfoot\n").at(0).at("code") == "list-unknown-kind");
}

TEST_CASE("a list may not set what its points ignore", "[commands]") {
  CHECK(problems_in("North\nfoot, men: 650\n") == Lines{"2 list-sets-printed-stat"});
}

TEST_CASE("a variant that changes a cost or a limit changes the verdict", "[commands]") {
  const std::string list = "North, 70 points\n4 x foot\n2 x guns\n";
  CHECK(problems_in(list) == Lines{"1 list-overspent", "3 list-too-many"});
  CHECK(problems_in(list, "--with cheap.drill").empty());
}

TEST_CASE("a list that cannot be read is not legal, and has no price", "[commands]") {
  const Json verdict = verdict_on("North\nfot\n");
  CHECK(verdict.at("points").is_null());
  CHECK(verdict.at("problems").size() == 1);
}

TEST_CASE("the shared example is legal at 960 points", "[commands]") {
  const Path list = Path(DRILLBOOK_SHARED_DIR) / "examples/union.army";
  if (!std::filesystem::exists(list)) {
    WARN("skipped: there is no shared folder");
    return;
  }
  const Json verdict = Scratch().ask("army acwarmaster " + shell_word(list));
  CHECK(verdict.at("points") == 960);
  CHECK(verdict.at("legal") == true);
}

/// A shipped list gives its `# points:` and each `# problem:` in comments.
void check_shipped_list(const Path& list) {
  Lines expected;
  Json points;
  for (const std::string& line : lines_of(read_file(list))) {
    if (line.starts_with("# points:")) {
      points = Json::parse(line.substr(line.find(':') + 1));
    } else if (line.starts_with("# problem:")) {
      expected.push_back(trimmed(line.substr(line.find(':') + 1)));
    }
  }
  const Result result =
      Scratch().run("army --json " + shell_word(list.parent_path().parent_path()) + " " + shell_word(list));
  INFO(result);
  Json problems = result.json().at("problems");
  CHECK(result.json().at("points") == points);
  CHECK(problems.size() == expected.size());
  for (const std::string& words : expected) {
    const auto found = std::find_if(problems.begin(), problems.end(), [&](const Json& problem) {
      return contains(problem.at("message").get<std::string>(), words);
    });
    INFO(words);
    REQUIRE(found != problems.end());
    problems.erase(found);
  }
}

[[maybe_unused]] const bool army_registered =
    register_files(files_under(Path(DRILLBOOK_SOURCE_DIR) / "rules", ".army"), "", "[examples]", check_shipped_list);

}  // namespace
}  // namespace drillbook::testing
