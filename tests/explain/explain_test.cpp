#include <catch2/catch.hpp>
#include <string>
#include <utility>
#include <vector>

#include "tests/explain/game.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

Json explained(const std::string& query, const std::string& flags = "", const std::string& more_rules = "") {
  const Scratch scratch;
  scratch.write("game.drill", std::string(small_game) + more_rules);
  return scratch.ask("explain game.drill " + shell_word(query) + " " + flags);
}

/// Every step, however deep, that has this value under this key.
std::vector<Json> steps_with(const Json& parent, const std::string& key, const std::string& value) {
  std::vector<Json> found;
  for (const Json& step : parent["steps"]) {
    if (step.value(key, "") == value) {
      found.push_back(step);
    }
    for (Json& deeper : steps_with(step, key, value)) {
      found.push_back(std::move(deeper));
    }
  }
  return found;
}

Json step_of(const Json& answer, const std::string& rule) { return steps_with(answer, "rule", rule).at(0); }

Json running_totals(const Json& call) {
  Json totals = Json::array();
  for (const Json& step : call["steps"]) {
    if (step.contains("total")) {
      totals.push_back(step["total"]["value"]);
    }
  }
  return totals;
}

TEST_CASE("explain gives the arithmetic in layer order") {
  const Json answer = explained("Unit(tired, strong).attack");
  CHECK(running_totals(answer["steps"][0]) == Json{3, 5, 2.5, 3});
  CHECK(step_of(answer, "strong")["amount"]["value"] == 2);
  CHECK(step_of(answer, "strong")["line"] == 16);
  CHECK(!answer.contains("seed"));

  const Json other_order =
      explained("v", "", "value v -> int rounded up multiplied first = 3\nmodifier a: v += 2\nmodifier b: v *= 1 / 2");
  CHECK(running_totals(other_order["steps"][0]) == Json{3, 1.5, 2, 4});
}

TEST_CASE("explain says why a modifier did not apply") {
  const Json plain = explained("to_hit(Unit(), Unit())");
  CHECK(step_of(plain, "keen")["why"] == "not_carried");
  CHECK(step_of(plain, "sixes")["why"] == "within_cap");
  CHECK(step_of(plain, "in_cover")["text"] == "`target.cover != open` is false (target.cover is open)");
  CHECK(step_of(explained("to_hit(Unit(attack: 0), Unit())"), "in_cover")["text"] ==
        "`shooter.attack > 0` is false (shooter.attack is 0)");
  CHECK(step_of(explained("to_hit(Unit(), Unit(keen))"), "keen")["why"] == "other_role");
  CHECK(step_of(explained("Unit(armour).save"), "armour")["why"] == "value_is_none");
  CHECK(step_of(explained("Unit(fury).attack"), "fury")["why"] == "not_lasting");
  CHECK(step_of(explained("Unit(fixed, giant).attack"), "fixed")["overridden_by"]["rule"] == "giant");
}

TEST_CASE("explain does not evaluate what a condition guards against") {
  const Json answer = explained(
      "v(0)", "", "value v(n: int) -> int = 1\nmodifier m: v += 1 when (n != 0 and 6 / n > 1) or not (n < 5)");
  CHECK(step_of(answer, "m")["text"] == "`n != 0` is false (n is 0) and `n < 5` is true (n is 0)");
}

TEST_CASE("a modifier is swallowed only if the result is the same without it") {
  // 4 + 3 - 1 is 6. Without the -1 the cap makes it 6 too, but without the +3 it is 3.
  const Json answer = explained("to_hit(Unit(keen), Unit(cover: wall))");
  CHECK(step_of(answer, "keen")["swallowed_by"]["rule"] == "sixes");
  CHECK(!step_of(answer, "in_cover").contains("swallowed_by"));
  const Json look_up = steps_with(step_of(answer, "in_cover"), "kind", "table").at(0);
  CHECK(look_up["steps"][0]["line"] == 9);
}

TEST_CASE("explain follows rolls and rerolls and the faces that fell") {
  const Json answer = explained("twice(Unit(lucky, deadly), Unit())", "--dice 1,4,5,6,2,2,4");
  CHECK(answer["value"] == 1 + 1 + 2 + 1);
  const std::vector<Json> lucky = steps_with(answer, "rule", "lucky");
  REQUIRE(lucky.size() == 2);
  CHECK(lucky[0]["amount"]["value"] == 1);
  CHECK(lucky[1]["why"] == "used_up");
  CHECK(steps_with(answer, "name", "fire.needed").at(0)["total"]["value"] == 4);
  CHECK(steps_with(explained("fire(Unit(deadly), Unit())", "--dice 1,2,3"), "step", "applied").empty());
}

TEST_CASE("explain rolls the same dice as roll") {
  const Scratch scratch;
  for (const char* seed : {"1", "2", "3"}) {
    const std::string rest =
        std::string(" acwarmaster 'charge(union.infantry_1500(elite), confederate.infantry_2000)' --seed ") + seed;
    CHECK(scratch.ask("explain" + rest)["value"] == scratch.ask("roll" + rest)["value"]);
  }
}

TEST_CASE("explain tells of a pool that a value looks at") {
  const Scratch scratch;
  scratch.write("game.drill", R"(ruleset game
value best(dice: pool) -> int = dice.highest(1)
modifier flush: best += 1 when dice.lowest(1) == 6)");
  const Result result = scratch.run("explain game.drill 'best(2d6)' --dice 2,5");
  INFO(result);
  CHECK(contains(result.out, "keeps the highest: 5"));
  CHECK(contains(result.out, "not flush (game.drill:3)"));
  CHECK(contains(result.out, "Result: 5"));
}

TEST_CASE("explain shows how far a failing query got") {
  const Scratch scratch;
  scratch.write("game.drill", std::string(small_game) + "rule rival for Unit { attack = 2 }");
  const Result result = scratch.run("explain game.drill 'Unit(fixed, rival).attack'");
  CHECK(result.status == 1);
  CHECK(contains(result.out, "fixed (game.drill:18)"));
  CHECK(scratch.run("explain game.drill").status == 2);
}

TEST_CASE("names stay text in explanations") {
  const Scratch scratch;
  scratch.write("game.drill", std::string(small_game) + "units Unit from \"u.csv\"\n");
  scratch.write("u.csv", "id,name\nodd,=<b>\x1b[31mRed\n");
  const Result result = scratch.run("explain game.drill odd.attack");
  INFO(result);
  CHECK(contains(result.out + result.err, "=<b>"));
  CHECK(!contains(result.out + result.err, "\x1b"));
}

}  // namespace
}  // namespace drillbook::testing
