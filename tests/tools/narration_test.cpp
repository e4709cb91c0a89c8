// The commands `roll`, `test` and `check`.
#include "tests/tools/duel.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;
using Catch::EndsWith;

std::size_t times_in(const std::string& text, std::string_view part) {
  std::size_t times = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++times;
  }
  return times;
}

TEST_CASE_METHOD(Duel, "roll tells each step of a pool", "[commands]") {
  CHECK(text("roll '4d6.reroll(== 1).highest(3)' --dice 6,1,3,2,5") ==
        "rolls 4d6: 6 1 3 2\n"
        "rerolls 1 and gets 5\n"
        "keeps the highest: 6 5 3\n"
        "that makes 14\n"
        "Result: 14\n");
  CHECK_THAT(text("roll 'd6.explode(== 6, depth: 3)' --dice '6, 6, 2'"), Contains("rolls 2 more: 6 2\n"));
}

TEST_CASE_METHOD(Duel, "roll gives symbols a total only if they score", "[commands]") {
  write("omens.drill", R"(ruleset omens
enum Omen { blank, skull }
die omen = [blank, skull]
roll plain() = 2d(omen)
roll scored() = 2d(omen) scoring if natural == skull then 3 else 0
)");
  CHECK_THAT(text("roll omens.drill 'plain()' --dice skull,blank"), Contains("skull blank") && !Contains("that makes"));
  CHECK_THAT(text("roll omens.drill 'scored()' --dice skull,blank"), Contains("that makes 3"));
}

TEST_CASE_METHOD(Duel, "roll names each modifier and its line, under the procedure", "[commands]") {
  CHECK_THAT(text("roll duel.drill 'fire(covered: true).verdict' --with wall.drill --dice 5"),
             Contains("\n  rolls 1d6: 5\n") && Contains("\n  to hit is 6: 4 to start with, ") &&
                 Contains("+1 Target in cover (duel.drill:5)") && Contains("+1 Thick walls (wall.drill:2)") &&
                 Contains("Result: miss\n"));
  CHECK_THAT(text("roll duel.drill 'fire().verdict' --dice 5"), !Contains("to hit"));
}

TEST_CASE_METHOD(Duel, "roll leaves out repeated workings and empty procedures", "[commands]") {
  write("more.drill", R"(ruleset more extends "duel.drill"
procedure idle "Idling"() -> int { return 0 }
procedure thrice() -> int { return to_hit(true) + to_hit(true) + idle() + to_hit(true) }
)");
  const std::string story = text("roll more.drill 'thrice()'");
  CHECK(times_in(story, "to hit is 5") == 1);
  CHECK_THAT(story, !Contains("Idling") && Contains("Result: 15"));
}

TEST_CASE_METHOD(Duel, "roll shows the seed that it picks, which repeats the run", "[commands]") {
  const Json first = ask("roll 20d6");
  CHECK(ask("roll 20d6 --seed " + first.at("seed").dump()) == first);
  CHECK(first.at("narration").at(0).at("depth") == 0);
  CHECK(first.at("value").is_number_integer());
  CHECK(text("roll d6 --seed 42").starts_with("Seed 42\n"));
}

TEST_CASE_METHOD(Duel, "Custom faces go by name", "[commands]") {
  write("omens.drill", "ruleset omens\nenum Omen { blank, skull }\ndie omens = [blank, blank, skull]\n");
  CHECK_THAT(text("roll omens.drill '2d(omens).count(== skull)' --dice skull,blank"),
             Contains("rolls 2 dice: skull blank\n") && EndsWith("Result: 1\n"));
}

TEST_CASE_METHOD(Duel, "Scripted dice must fit the run", "[commands]") {
  for (const std::string faces : {"3", "3,4,5", "3,7"}) {
    CHECK(refusal("roll 2d6 --dice " + faces, 1).at("severity") == "error");
  }
}

TEST_CASE_METHOD(Duel, "A long narration is cut short, and says so", "[commands]") {
  const std::string run = "roll duel.drill 'count_to(3000)' --seed 1";
  const std::string story = text(run);
  CHECK(lines_of(story).size() < 1010);
  CHECK_THAT(story, Contains("The rest is left out") && Contains("Result: 300"));
  CHECK(ask(run).at("narration_cut_short") == true);
  CHECK(ask(run + " --all").at("narration_cut_short") == false);
  CHECK_THAT(text("roll 500d6"), Contains("and 400 more"));
}

TEST_CASE_METHOD(Duel, "A run-time error comes with a roll that shows it", "[commands]") {
  write("it's.drill", "ruleset its extends \"duel.drill\"\nquestion \"Risky\": d6 +\n  risk()\n");
  for (const std::string command :
       {"odds duel.drill 'd6 + risk()'", "sim duel.drill 'risk()' --with wall.drill", "odds \"it's.drill\""}) {
    const Json diagnostic = refusal(command, 1);
    CHECK(diagnostic.at("line") == 15);
    const auto reproduce = diagnostic.at("reproduce").get<std::string>();
    CHECK(reproduce.starts_with("drillbook roll "));
    CHECK_THAT(run(command).err, Contains(reproduce));
    const Result again = shell(reproduce);
    INFO(again);
    CHECK(again.status == 1);
    CHECK_THAT(again.out, Contains("rolls 1d20: 13"));
    CHECK_THAT(again.err, Contains("the pistol bursts"));
  }
}

TEST_CASE_METHOD(Duel, "An error too rare to roll names the command that met it", "[commands]") {
  CHECK(refusal("odds '1 / (30d6 - 30)'", 1).at("reproduce") == "drillbook --json odds '1 / (30d6 - 30)'");
}

TEST_CASE_METHOD(Duel, "test counts the examples", "[commands]") {
  CHECK_THAT(text("test duel.drill"), Contains("A four hits") && EndsWith("\n2 passed, 0 failed\n"));
  const Result varied = run("test duel.drill --with wall.drill --json");
  CHECK(varied.status == 1);
  CHECK(varied.json().at("passed") == 1);
  CHECK(varied.json().at("failed") == 1);
  CHECK(varied.json().at("examples").at(1).at("passed") == false);
  CHECK(varied.json().at("diagnostics").at(0).at("line") == 32);
}

TEST_CASE_METHOD(Duel, "A failed example shows the arithmetic of its last expect", "[commands]") {
  write("wrong.drill", R"(ruleset wrong extends "duel.drill"
example "Wrong" {
  dice 6
  expect fire().verdict == hit
  dice 4
  expect fire(covered: true).verdict == hit
}
)");
  const Result result = run("test wrong.drill");
  CHECK(result.status == 1);
  CHECK(result.err.starts_with("wrong.drill:6:"));
  CHECK_THAT(result.out, Contains("FAILED Wrong") && Contains("rolls 1d6: 4") && Contains("to hit is 5") &&
                             !Contains("rolls 1d6: 6") && EndsWith("\n2 passed, 1 failed\n"));
}

TEST_CASE_METHOD(Duel, "An expect of an earlier result shows how that came about", "[commands]") {
  write("late.drill", "ruleset late\nexample \"Late\" {\n  dice 2\n  let face = d6\n  expect face == 3\n}\n");
  CHECK_THAT(run("test late.drill").out, Contains("rolls 1d6: 2"));
}

TEST_CASE_METHOD(Duel, "An example may not roll dice that it does not script", "[commands]") {
  write("loose.drill", "ruleset loose\nexample \"Loose\" { expect d6 >= 1 }\n");
  CHECK(refusal("test loose.drill", 1).at("line") == 2);
}

TEST_CASE_METHOD(Duel, "check sums up a ruleset and lists its assumptions", "[commands]") {
  const std::vector<std::string> lines = lines_of(text("check duel.drill"));
  REQUIRE(lines.size() == 2);
  CHECK(lines[0] == "A Duel has no errors: 0 units, 2 questions, 2 examples and 1 assumption.");
  CHECK_THAT(lines[1], Contains("wound (duel.drill:") && EndsWith("The text gives no damage."));
  const Json checked = ask("check duel.drill");
  CHECK(checked.at("ruleset") == Json{{"name", "duel"}, {"title", "A Duel"}, {"version", "2.1"}});
  CHECK(checked.at("diagnostics").empty());
  CHECK(checked.at("assumptions").at(0).at("file") == "duel.drill");
}

}  // namespace
}  // namespace drillbook::testing
