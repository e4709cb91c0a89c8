#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "tests/diff/game.h"

namespace drillbook::testing {
namespace {

using Texts = std::vector<std::string>;

class Versions : public Scratch {
 protected:
  Json compare(const std::string& before, const std::string& after, const std::string& more = "") const {
    write("old.drill", before);
    write("new.drill", after);
    return ask("diff old.drill new.drill " + more);
  }
};

Texts lines_in(const Json& lines) {
  Texts texts;
  for (const Json& line : lines) {
    texts.push_back((line["side"] == "after" ? "+ " : "- ") + line["text"].get<std::string>());
  }
  return texts;
}

TEST_CASE_METHOD(Versions, "diff: comments, layout and the order of units are no change") {
  std::string tidied = edited(game, "attacks: int, armour: int,", "\n  attacks : int  # dice\n  armour: int\n");
  tidied = edited(tidied, "target.armour + shelter(ground)", "\n  target.armour+shelter( ground )");
  tidied = edited(tidied, "  | militia | 1       | 3      | 10     |       |\n", "");
  tidied = edited(tidied, "  | wagon ", "|militia|1|3|10||\n  | wagon ");
  const Json result = compare(game, "# A comment\n" + tidied);
  CHECK(result["changes"].empty());
  REQUIRE(result["questions"].size() == 3);
  for (const Json& question : result["questions"]) {
    CHECK(question["status"] == "unchanged");
    CHECK(question["before"]["outcomes"] == question["after"]["outcomes"]);
  }
}

TEST_CASE_METHOD(Versions, "diff: moves are ranked, and each is traced to the lines that it reaches") {
  std::string after = edited(game, "| guards  | 2       | 5      | 30 ", "| guards  | 2       | 4      | 35 ");
  after = edited(after, "to_hit -= 1", "to_hit += 1");
  const Json result = compare(game, after);
  REQUIRE(result["changes"].size() == 2);
  CHECK(lines_in(result["changes"][1]["lines"]) == Texts{"- armour: 5", "- points: 30", "+ armour: 4", "+ points: 35"});

  // Two hits fall from 25/36 to 9/36. In the rough, no hits rise from 4/36 to 16/36. One hit rises from 2/6 to 3/6.
  const Json& questions = result["questions"];
  CHECK(questions[0]["title"] == "Guards");
  CHECK(questions[0]["distance"] == Approx(16.0 / 36));
  CHECK(questions[1]["distance"] == Approx(12.0 / 36));
  CHECK(questions[2]["distance"] == Approx(1.0 / 6));
  CHECK(mean_of(result, "Militia", "before") == Approx(2.0 / 6));
  CHECK(mean_of(result, "Militia", "after") == Approx(3.0 / 6));
  CHECK_THAT(lines_in(questions[0]["reaches"]), Catch::VectorContains(std::string("+ as attacker: to_hit += 1")));
  CHECK_THAT(lines_in(questions[2]["reaches"]),
             Catch::VectorContains(std::string("+ armour: 4")) && !Catch::VectorContains(std::string("+ points: 35")));
  CHECK_THAT(run("diff old.drill new.drill").out,
             Catch::Contains("mean 0.3333 -> 0.5 (+0.1667)") && Catch::Contains("through unit guards (new.drill:23)"));
}

TEST_CASE_METHOD(Versions, "diff: a rule that nobody in the question has is not reached, nor answered again") {
  const Json result =
      compare(game, edited(edited(game, "attacks += 1", "attacks += 2"), "| rough  | 1", "| rough  | 2"));
  CHECK(result["questions"][0]["title"] == "Guards in the rough");
  CHECK(lines_in(result["questions"][0]["reaches"]) == Texts{"- | rough | 1 |", "+ | rough | 2 |"});
  CHECK(titled(compare(game, edited(game, "attacks += 1", "attacks += 2")), "Guards")["reused"] == true);
}

TEST_CASE_METHOD(Versions, "diff: a row that two armies share is traced to the unit that is asked about") {
  const std::string before = R"(ruleset shared
type Unit { size: int }
army north
army south
units Unit for north, south {
  | id   | size |
  | foot | 3    |
}
)";
  const Json result = compare(before, edited(before, "3", "4"), "'(south.foot.size)d6'");
  CHECK(result["changes"].size() == 2);
  REQUIRE(result["questions"][0]["reaches"].size() == 2);
  CHECK(result["questions"][0]["reaches"][0]["name"] == "south.foot");
}

TEST_CASE_METHOD(Versions, "diff: only the changed line of a procedure is listed") {
  const Json result = compare(game, edited(game, ")d6.count", ")d8.count"), "'strike(militia, guards)'");
  REQUIRE(result["questions"].size() == 1);
  CHECK(result["questions"][0]["after"]["mean"] == Approx(4.0 / 8));
  REQUIRE(result["questions"][0]["reaches"].size() == 2);
  CHECK(result["questions"][0]["reaches"][1]["line"] == 18);
}

TEST_CASE_METHOD(Versions, "diff: a variant's amendments are changes to what they amend") {
  const std::string changes = R"(
amend militia { attacks: 3 }
amend table shelter {
  | ground | shelter |
  | rough  | 2       |
}
amend every Unit where armour == 2 { points: 6 }
replace value to_hit(attacker: Unit, target: Unit, ground: Ground) -> int = target.armour + shelter(ground)
)";
  write("base.drill", game);
  write("variant.drill", "ruleset variant extends \"base.drill\"" + changes);
  write("bare.drill", changes);
  const std::string operands = GENERATE("variant.drill", "--with variant.drill", "bare.drill", "--with bare.drill");
  const Json result = ask("diff base.drill " + operands);
  REQUIRE(result["changes"].size() == 3);
  CHECK(lines_in(result["changes"][0]["lines"]) == Texts{"- | rough | 1 |", "+ | rough | 2 |"});
  CHECK(lines_in(result["changes"][2]["lines"]) == Texts{"- attacks: 1", "+ attacks: 3"});
  CHECK(mean_of(result, "Militia", "after") == Approx(1));
  CHECK(titled(result, "Guards")["status"] == "unchanged");
  CHECK(ask("diff base.drill 'militia.attacks' --with bare.drill")["questions"][0]["after"]["mean"] == 3);
}

TEST_CASE_METHOD(Versions, "diff: an amended row takes the place of the one with its keys, wherever they stand") {
  write("base.drill", R"(ruleset base
table bonus(rank: int) -> int {
  | bonus | rank |
  | 5     | 1    |
  | 6     | 2    |
}
table reach(side: int, rank: int, file: int) -> int {
  | side | rank \ file | 1  | 2  |
  | 1    | 1           | 11 | 12 |
  | 1    | 2           | 21 | 22 |
}
)");
  write("variant.drill", R"(ruleset variant extends "base.drill"
amend table bonus {
  | bonus | rank |
  | 5     | 2    |
}
amend table reach {
  | side | rank \ file | 1  | 2  |
  | 1    | 2           | 31 | 32 |
}
)");
  const Json changes = ask("diff base.drill variant.drill")["changes"];
  REQUIRE(changes.size() == 2);
  CHECK(lines_in(changes[0]["lines"]) == Texts{"- | 6 | 2 |", "+ | 5 | 2 |"});
  CHECK(lines_in(changes[1]["lines"]) == Texts{"- | 1 | 2 | 21 | 22 |", "+ | 1 | 2 | 31 | 32 |"});
}

TEST_CASE_METHOD(Versions, "diff: a new text is not cited in the base, and a new question is no cause") {
  write("base.drill", R"(ruleset base
value bonus -> int = 0
rule luck {
  text "Add one."
  bonus += 1
}
)");
  write("variant.drill", R"(ruleset variant extends "base.drill"
amend rule luck {
  text "Add two."
  replace bonus += 2
}
question "Lucky": d6 + bonus >= 5
)");
  const std::string told = run("diff base.drill variant.drill").out;
  CHECK(contains(told, "- base.drill:4  text \"Add one.\""));
  CHECK(contains(told, "+ text \"Add two.\""));
  CHECK(contains(told, "(+16.67);"));  // From 3 faces in 6 to 4.
  CHECK(contains(told, "through rule luck (variant.drill:4)"));
  CHECK_FALSE(contains(told, "through question"));
}

TEST_CASE_METHOD(Versions, "diff: match-ups begin with a game's own armies") {
  write("base.drill", R"(ruleset base
army sample
type Unit { dice: int }
units Unit for sample {
  | id    | dice |
  | dummy | 1    |
}
fight strike(one: Unit, other: Unit) = (one.dice)d6 > other.dice
)");
  const std::string own = R"(ruleset own extends "base.drill"
army red
units Unit for red {
  | id    | dice |
  | foot  | 2    |
  | horse | 3    |
}
)";
  CHECK(compare(own, own, "--most 1")["questions"][0]["query"] == "strike(red.foot, red.horse)");
}

TEST_CASE_METHOD(Versions, "diff: a cell of a CSV file is traced") {
  const std::string rules = game_rules.substr(0, game_rules.find("units Unit")) + "units Unit from \"units.csv\"\n";
  write("a/game.drill", rules + game_questions);
  write("b/game.drill", rules + game_questions);
  write("a/units.csv", "id,attacks,armour\nmilitia,1,3\nguards,2,5\n");
  write("b/units.csv", "id;armour;attacks\nguards;6;2\nmilitia;3;1\n");
  const Json moved = ask("diff a b")["questions"][0];
  CHECK(moved["after"]["mean"] == Approx(1.0 / 6));
  CHECK(lines_in(moved["reaches"]) == Texts{"- armour: 5", "+ armour: 6"});
  CHECK(moved["reaches"][1]["file"] == "b/units.csv");
  CHECK(moved["reaches"][1]["line"] == 2);
}

TEST_CASE_METHOD(Versions, "diff: with no saved questions it tries the fights, and passes over what both refuse") {
  const std::string after = edited(game_rules, "| militia | 1 ", "| militia | 0 ");
  const Json result = compare(game_rules, after);
  CHECK(result["questions"].size() == 6);  // The wagon never strikes.
  CHECK(titled(result, "strike(militia, wagon)")["status"] == "removed");
  CHECK(titled(result, "strike(guards, wagon)")["status"] == "unchanged");
  CHECK(compare(game_rules, after, "--most 2")["more_match_ups"] == true);
  CHECK(compare(game, game, "--match-ups")["questions"].size() == 3 + 6);

  const Json dearer = compare(game_rules, edited(game_rules, "attacks += 1", "attacks += 2"));
  CHECK(mean_of(dearer, "strike(militia(drilled), guards)", "after") == Approx(3 * 2.0 / 6));
}

TEST_CASE_METHOD(Versions, "diff: samples share a seed, and small moves are marked as noise") {
  const std::string before = "ruleset odd\nvalue most -> int = 500\nquestion \"Roll\": d1000 <= most\n";
  const std::string flags = "--sample --trials 10000 --seed 7 --threads 1 --engine interpreter";
  const Json slight = compare(before, edited(before, "500", "503"), flags)["questions"][0];
  CHECK(slight["status"] == "within_noise");
  CHECK(slight["before"]["seed"] == 7);
  CHECK(slight["after"]["seed"] == 7);
  CHECK(outcome(slight["after"], true)["count"] > outcome(slight["before"], true)["count"]);
  CHECK(compare(before, edited(before, "500", "560"), flags)["questions"][0]["status"] == "moved");
}

TEST_CASE_METHOD(Versions, "diff: a question that no longer compiles is reported, and the rest are compared") {
  write("old.drill", game + "question \"Wagon\": strike(guards, wagon)\n");
  write("new.drill", edited(edited(game, "| wagon ", "| cart  "), "| 5      | 30", "| 6      | 30") +
                         "question \"Wagon\": strike(guards, wagon)\n");
  const Result result = run("diff old.drill new.drill --json");
  CHECK(result.status == 1);
  const Json lost = titled(result.json(), "Wagon");
  CHECK(lost["status"] == "failed");
  CHECK(lost["before"]["mean"] == 2);
  CHECK(lost["after_errors"][0]["code"] == "unknown-name");
  CHECK(result.json()["diagnostics"].size() == 1);
  CHECK(mean_of(result.json(), "Militia", "after") == Approx(1.0 / 6));
  CHECK_THAT(run("diff old.drill new.drill").out, Catch::Contains("Cannot be answered\n  Wagon"));
  CHECK(titled(ask("diff new.drill old.drill"), "Wagon")["status"] == "added");
}

TEST_CASE_METHOD(Versions, "diff: broken rules and missing operands are refused") {
  write("old.drill", game);
  write("new.drill", edited(game, "target.armour", "target.armor"));
  const Result result = run("diff old.drill new.drill");
  CHECK(result.status == 1);
  CHECK_THAT(result.err, Catch::StartsWith("new.drill:9:"));
  CHECK(run("diff old.drill").status == 2);
  CHECK(run("diff nowhere old.drill").status == 1);
}

TEST_CASE_METHOD(Versions, "diff: names stay text") {
  const std::string rules = "ruleset odd\ntype Unit { size: int }\nunits Unit from \"units.csv\"\n";
  write("a/game.drill", rules + "question \"Name\": one.name\n");
  write("b/game.drill", rules + "question \"Name\": one.name\n");
  write("a/units.csv", "id,name,size\none,Plain,1\n");
  write("b/units.csv", "id,name,size\none,=<b>\x1b[2J,1\n");
  const Result result = run("diff a b --all");
  CHECK_THAT(result.out, Catch::Contains("=<b>") && !Catch::Contains("\x1b"));
  CHECK(ask("diff a b")["questions"][0]["status"] == "moved");
}

TEST_CASE_METHOD(Versions, "diff: either side may be a git revision") {
  if (shell("git --version").status != 0) {
    WARN("Skipped: git is not installed");
    return;
  }
  const std::string commit = "git add . && git -c user.name=Test -c user.email=test@example.invalid commit -qm edit";
  write("base/clash.drill", game);
  write("my game/house.drill", "ruleset house extends \"../base/clash.drill\"\n");
  REQUIRE(shell("git init -q && " + commit).status == 0);
  write("base/clash.drill", edited(game, "| 5      | 30", "| 4      | 30"));
  REQUIRE(shell(commit).status == 0);
  write("base/clash.drill", edited(game, "| 5      | 30", "| 3      | 30"));

  const Json since = ask("diff HEAD 'my game'");
  CHECK(mean_of(since, "Militia", "before") == Approx(3.0 / 6));
  CHECK(mean_of(since, "Militia", "after") == Approx(4.0 / 6));
  CHECK(since["questions"][0]["reaches"][0]["file"] == "HEAD:base/clash.drill");
  const Json between = shell("cd base && drillbook diff HEAD~1:clash.drill HEAD:base --json").json();
  CHECK(mean_of(between, "Militia", "before") == Approx(2.0 / 6));
  CHECK(mean_of(between, "Militia", "after") == Approx(3.0 / 6));

  for (const std::string operand : {"HEAD~9", "HEAD~9:base", "HEAD:nothing", "-q:base", "'HEAD; touch made:base'"}) {
    const Result result = run("diff " + operand + " base --json");
    CHECK(result.status == 1);
    CHECK(result.json()["diagnostics"][0]["code"] == "revision-unreadable");
  }
  CHECK(shell("git status --short").out == " M base/clash.drill\n");

  const Result crowded = shell(
      "id=$(git rev-parse HEAD:base/clash.drill) && "
      "tree=$(seq 10001 | sed \"s/.*/100644 blob $id\\t&.drill/\" | git mktree) && drillbook diff $tree:. base --json");
  CHECK(crowded.status == 3);
  CHECK(crowded.json()["diagnostics"][0]["code"] == "revision-too-large");
}

}  // namespace
}  // namespace drillbook::testing
