#include <cmath>

#include "tests/tools/duel.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Duel, "odds gives exact JSON with no ruleset", "[commands]") {
  const Json odds = ask("odds 3d6");
  CHECK(odds.at("method") == "exact");
  CHECK(odds.at("mean").get<double>() == Approx(10.5));
  CHECK(odds.at("outcomes").size() == 16);
  CHECK(outcome(odds, 10).at("probability").get<double>() == Approx(27.0 / 216));
  CHECK_FALSE(outcome(odds, 10).contains("fraction"));
  CHECK_FALSE(odds.contains("trials"));
}

TEST_CASE_METHOD(Duel, "--fractions gives fractions and the doubles nearest them", "[commands]") {
  const Json odds = ask("odds d10 --fractions");
  CHECK(outcome(odds, 3) == Json{{"value", 3}, {"probability", 0.1}, {"fraction", "1/10"}});
  CHECK(odds.at("mean") == 5.5);
  CHECK(odds.at("mean_fraction") == "11/2");
  CHECK_THAT(text("odds '2d6 >= 8' --fractions"), Contains("5/12") && Contains("7/12"));
}

TEST_CASE_METHOD(Duel, "Each kind of value has its JSON form", "[commands]") {
  const auto certain = [&](const std::string& arguments) { return ask("odds " + arguments).at("outcomes").at(0); };
  CHECK(certain("9223372036854775807").at("value").dump() == "9223372036854775807");
  CHECK(certain("'1 < 2'").at("value") == true);
  CHECK(certain("'[3, 1]'").at("value") == Json::array({3, 1}));
  CHECK(certain("'[1].where(> 1).first'").at("value").is_null());
  CHECK(certain("'1 / 4'") == Json{{"value", 0.25}, {"text", "1/4"}, {"probability", 1.0}});
  CHECK(certain("duel.drill 'fire()'").at("value") == Json{{"verdict", "miss"}, {"damage", 0}});
  CHECK_FALSE(ask("odds 'd6 > 3'").contains("mean"));

  const Json distances = ask("odds 'd2 * 10cm'");
  CHECK(distances.at("measure") == "cm");
  CHECK(distances.at("mean") == 15);
}

TEST_CASE_METHOD(Duel, "A query may begin with a minus", "[commands]") {
  CHECK(ask("odds '-7 mod 3'").at("mean") == 2);
  CHECK(ask("odds -d2").at("mean") == -1.5);
  CHECK(ask("odds duel.drill '-wound'").at("mean") == -2);
  CHECK(ask("odds -- '-(3)'").at("mean") == -3);
}

TEST_CASE_METHOD(Duel, "A lone operand is told to be a ruleset or a query", "[commands]") {
  for (const std::string query : {"d6", "d6-d6", "d6/2", "d6.sum", "true", "40cm", "'max(1,2)'"}) {
    CHECK(ask("odds " + query).contains("outcomes"));
  }
  write("games/duel/main.drill", duel_rules);
  write("home/rulesets/40k_duel/main.drill", duel_rules);
  for (const std::string rules : {"duel.drill", "games/duel", "./games/duel/", "40k_duel"}) {
    CHECK(ask("odds " + rules).contains("questions"));
  }
  CHECK_THAT(refusal("odds acwarmastr", 1).dump(), Contains("ruleset") && Contains("acwarmaster"));
}

TEST_CASE_METHOD(Duel, "Saved questions are answered in order, under any variants", "[commands]") {
  const Json plain = ask("odds duel.drill --fractions").at("questions");
  REQUIRE(plain.size() == 2);
  CHECK(plain[0].at("title") == "In the open");
  CHECK(plain[0].at("method") == "exact");
  CHECK(outcome(plain[0], "hit").at("fraction") == "1/2");
  CHECK(outcome(plain[1], 2).at("fraction") == "1/3");
  const Json varied = ask("odds duel.drill --with wall.drill --fractions").at("questions");
  CHECK(outcome(varied[1], 2).at("fraction") == "1/6");
  CHECK_THAT(text("odds duel.drill"), Contains("In the open\n") && Contains("Behind a wall\n"));
}

TEST_CASE_METHOD(Duel, "One failing question does not stop the others", "[commands]") {
  write("two.drill", "ruleset two\nquestion \"Bad\": 6 / (d2 - 1)\nquestion \"Good\": d2\n");
  const Result result = run("odds two.drill --json");
  CHECK(result.status == 1);
  CHECK_FALSE(result.json().at("questions").at(0).contains("outcomes"));
  CHECK(result.json().at("questions").at(1).at("mean") == 1.5);
}

TEST_CASE_METHOD(Duel, "Past the solver's budget odds samples, unless told to be exact", "[commands]") {
  const std::string question = "odds duel.drill 'count_to(50)' --max-states 5 --trials 1000";
  CHECK(ask(question).at("method") == "sampled");
  CHECK_THAT(text(question), Contains("Sampled: 1,000 trials") && Contains("--exact"));
  CHECK_THAT(refusal(question + " --exact", 3).dump(), Contains("--max-states"));
  CHECK(refusal(question + " --fractions", 3).at("severity") == "limit");
}

TEST_CASE_METHOD(Duel, "chance and mean work in queries", "[commands]") {
  CHECK(ask("odds 'chance(2d6 == 7)'").at("outcomes").at(0).at("text") == "1/6");
  const Json scaled = ask("odds 'd2 * mean(d6)' --fractions");
  CHECK(outcome(scaled, 3.5).at("fraction") == "1/2");
  CHECK(outcome(scaled, 7).at("fraction") == "1/2");
  const Json sampled = ask("sim 'd2 * mean(d6)' --trials 50000");
  CHECK(sampled.at("engine") == "interpreter");
  CHECK(sampled.at("mean").get<double>() == Approx(5.25).margin(0.05));
}

TEST_CASE_METHOD(Duel, "chance and mean start from the present units, lists and pools", "[commands]") {
  write("state.drill", R"(ruleset state
type Unit { state wounds: int = 0 }
units Unit {
  | id  |
  | ox  |
}
procedure hurt(unit: Unit) -> int {
  unit.wounds += d2
  return unit.wounds
}
example "State" {
  let unit = ox
  unit.wounds = 10
  expect mean(hurt(unit)) == 23 / 2
  expect unit.wounds == 10
  unit.wounds = 20
  expect mean(hurt(unit)) == 43 / 2
  let faces = [2, 4, 9]
  expect mean(faces[d3]) == 5
  dice 1, 5, 5
  let thrown = 3d6
  expect mean(thrown.reroll(== 1).sum) == 27 / 2
}
)");
  CHECK_THAT(text("test state.drill"), Contains("1 passed, 0 failed"));
}

TEST_CASE_METHOD(Duel, "sim gives counts and Wilson intervals", "[commands]") {
  const Json odds = ask("sim 'd6 >= 5' --trials 1000");
  CHECK(odds.at("method") == "sampled");
  CHECK(odds.at("trials") == 1000);
  CHECK(odds.at("seed") == 1);
  const Json hit = outcome(odds, true);
  CHECK(hit.at("count").get<int>() + outcome(odds, false).at("count").get<int>() == 1000);
  const double share = hit.at("count").get<double>() / 1000;
  CHECK(hit.at("probability") == share);
  // Each end is a probability from which the sample lies 1.96 standard deviations away.
  for (const char* end : {"low", "high"}) {
    const auto bound = hit.at(end).get<double>();
    CHECK(std::abs(share - bound) == Approx(1.959964 * std::sqrt(bound * (1 - bound) / 1000)));
  }
  CHECK(hit.at("low") < hit.at("high"));
}

TEST_CASE_METHOD(Duel, "Counts depend on the seed, and not on the engine or threads", "[commands]") {
  const std::string question = "sim duel.drill 'count_to(9)' --trials 5000 ";
  const Json small = ask(question + "--seed 7");
  const Json compiled = ask(question + "--seed 7 --engine jit --threads 3");
  CHECK(compiled.at("engine") == "jit");
  CHECK(compiled.at("outcomes") == small.at("outcomes"));
  CHECK(ask(question + "--seed 8").at("outcomes") != small.at("outcomes"));
  CHECK(ask(question + "--seed 18446744073709551615").at("seed").dump() == "18446744073709551615");
}

TEST_CASE_METHOD(Duel, "The JIT is the default for all but small jobs", "[commands]") {
  const Json usual = ask("sim d6");
  CHECK(usual.at("trials") == 1'000'000);
  CHECK(usual.at("engine") == "jit");
  CHECK(ask("sim d6 --trials 1").at("engine") == "interpreter");
  CHECK(ask("sim d6 --engine interpreter").at("engine") == "interpreter");
}

TEST_CASE_METHOD(Duel, "Long trials are fewer unless their number is given", "[commands]") {
  CHECK(ask("sim duel.drill 'count_to(20000)'").at("trials") < 1'000'000);
}

TEST_CASE_METHOD(Duel, "An answer says what it assumes", "[commands]") {
  CHECK_THAT(text("odds duel.drill 'fire()'"), Contains("Rests on 1 assumption;") && !Contains("no damage"));
  CHECK_THAT(text("odds duel.drill 'fire()' --assumptions"), Contains("wound (duel.drill:") && Contains("no damage"));
  CHECK(ask("sim duel.drill wound").at("assumptions").at(0).at("reason") == "The text gives no damage.");
  CHECK_THAT(text("odds duel.drill d6"), !Contains("assumption"));
}

}  // namespace
}  // namespace drillbook::testing
