#include <string>

#include "tests/sweep/range.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

constexpr const char* armies = "range.drill 'fire(a, b).hits' --for a in red --for b in blue";

TEST_CASE_METHOD(FiringRange, "An axis is a range, a list or an enum, quoted or not") {
  const auto means = [&](const std::string& words) { return figures_in(ask("odds " + words)); };
  CHECK_THAT(means("'d6 >= n' --for n in 5..7"), near({2. / 6, 1. / 6, 0}));
  CHECK_THAT(means("--for 'n in 1..6 by 2' '(n)d6'"), near({3.5, 10.5, 17.5}));
  CHECK_THAT(means("'1 * n' --for n in 1..-2 step 2"), near({1, -1}));
  CHECK_THAT(means("'1 * n' --for n in -0.5..0.25 by 0.25"), near({-0.5, -0.25, 0, 0.25}));
  CHECK_THAT(means("'1 * n' --for n in 10%..30% by 10%"), near({0.1, 0.2, 0.3}));
  CHECK_THAT(means("'1 * n' --for n in 6in..18in by 6in"), near({6, 12, 18}));
  CHECK_THAT(means("'1 * n' --for n in 1, 1.5, 4..5"), near({1, 1.5, 4, 5}));
  CHECK_THAT(means("'n - n + n' --for 'n in [d6, max(1, 2)]'"), near({3.5, 2}));
  const std::string covered = "range.drill 'fire(red.guns, blue.foot, c).hits' --for c in ";
  CHECK_THAT(means(covered + "'every(Cover)'"), near({3, 2, 1}));
  CHECK_THAT(means(covered + "fort..wall"), near({1, 2}));
  CHECK_THAT(means(covered + "fort,open"), near({1, 3}));
  CHECK_THAT(means("'100 * a + 10 * b + c' --for a in 1,2 --for b in 3 --for c in 4,5"), near({134, 135, 234, 235}));
}

TEST_CASE_METHOD(FiringRange, "An army gives the units that suit the query, and a refusal spoils only its cell") {
  const Json grid = ask(std::string("odds ") + armies);
  CHECK_THAT(figures_in(grid), near({1, 1. / 3, 3, 1, -1, -1}));
  CHECK(grid.at("cells").at(4).at("status") == "refused");
  CHECK(grid.at("cells").at(3).at("at") == Json{{"a", "red.guns"}, {"b", "blue.tanks"}});
  CHECK_THAT(run(std::string("odds ") + armies).out, Contains("Carts cannot shoot") && Contains("0.3333"));
  CHECK_THAT(figures_in(ask("odds range.drill g.rank --for g in red")), near({1}));
  CHECK(complaint("odds range.drill 'fire(red.carts, b)' --for b in blue", 1) == "requirement-failed");
}

TEST_CASE_METHOD(FiringRange, "A value, a state or a stat can vary") {
  const std::string asked = "odds range.drill 'fire(red.guns, blue.foot, wall).hits' --for ";
  CHECK_THAT(figures_in(ask(asked + "cover_penalty in 0..3")), near({3, 2, 1, 0}));
  CHECK_THAT(figures_in(ask(asked + "wind in -1..1")), near({3, 2, 1}));
  CHECK_THAT(figures_in(ask(asked + "red.guns.shots in 3,9 --for blue.foot.armour in 0..1")), near({1, 0.5, 3, 1.5}));
  CHECK_THAT(figures_in(ask("odds range.drill --for wind in 0..1").at("questions").at(0)), near({2, 1}));
  write("more.drill", "amend red.guns { shots: 12 }\n");
  CHECK_THAT(figures_in(ask(asked + "red.guns.shots in 3,9 --with more.drill")), near({1, 3}));
}

TEST_CASE_METHOD(FiringRange, "Cells may use fractions and `chance`") {
  CHECK(outcome(ask("odds 'd6 >= n' --for n in 2,5 --fractions").at("cells").at(1), true).at("fraction") == "1/3");
  CHECK_THAT(figures_in(ask("odds 'chance(d4 >= n)' --for n in 2..3")), near({0.75, 0.5}));
}

TEST_CASE_METHOD(FiringRange, "Only the cells that are too large to solve are sampled") {
  const std::string asked = "odds '(d(n) * 7 + d(n)) mod 2' --for n in 2,1000 --max-states 100";
  const Json grid = ask(asked);
  CHECK(grid.at("cells").at(0).at("status") == "exact");
  CHECK(grid.at("cells").at(1).at("status") == "sampled");
  CHECK_THAT(figures_in(grid), near({0.5, 0.5}, 0.01));
  CHECK(run(asked + " --exact").status == 3);
}

TEST_CASE_METHOD(FiringRange, "Sampled cells depend on neither the engine nor the threads") {
  const auto cells = [&](const std::string& flags) {
    Json all = ask(std::string("sim ") + armies + " --for wind in -2..0 --trials 4000 " + flags).at("cells");
    for (Json& cell : all) {
      cell.erase("engine");
    }
    return all;
  };
  const Json alone = cells("--engine interpreter --threads 1");
  CHECK(cells("--engine jit --threads 2") == alone);
  CHECK(cells("--engine jit --threads 5") == alone);
  CHECK(cells("--seed 2") != alone);
  CHECK_THAT(figures_in(ask(std::string("sim ") + armies + " --engine jit")), near({1, 1. / 3, 3, 1, -1, -1}, 0.02));
}

TEST_CASE_METHOD(FiringRange, "A fault names its cell, and the rest are still answered") {
  const Result result = run(std::string(GENERATE("odds", "sim --engine jit")) + " '6 / n' --for n in 2..0 --json");
  CHECK(result.status == 1);
  CHECK_THAT(figures_in(result.json()), near({3, 6, -1}));
  CHECK_THAT(result.err, Contains("with n = 0, "));
}

TEST_CASE_METHOD(FiringRange, "A record shows each field, and --show picks") {
  const std::string asked = "odds range.drill 'fire(red.foot, b)' --for b in blue";
  CHECK(ask(asked).at("series").size() == 3);
  CHECK(ask(asked + " --show verdict").at("series").size() == 2);
  CHECK_THAT(figures_in(ask(asked + " --show miss")), near({1. / 4, 25. / 36}));
  CHECK(complaint(asked + " --show graze", 2) == "usage");
}

TEST_CASE_METHOD(FiringRange, "A bad axis is refused") {
  CHECK(complaint("odds '1 * n' --for n", 1) == "axis-unreadable");
  for (const std::string range : {"1..", "1..x", "1..5 by 0", "1..5 by -1", "1cm..5in"}) {
    CHECK(complaint("odds '1 * n' --for n in " + range, 1) == "axis-bad-range");
  }
  CHECK(complaint("odds '1 * n' --for 'n in []'", 1) == "axis-empty");
  CHECK(complaint("odds '1 * n' --for n in 1 --for n in 2", 1) == "axis-repeated");
  CHECK(complaint("odds range.drill d6 --for cover_penalti in 1..2", 1) == "axis-unused");
  CHECK(complaint("odds range.drill spare --for spare in spare+1", 1) == "axis-not-fixed");
  CHECK(complaint("odds range.drill d6 --for spare in 1..2", 0) == "axis-idle");
  CHECK(complaint("odds '1 * n' --for n in 1..99999999999999999999999", 3) == "grid-too-large");
  CHECK(complaint("odds a+b --for a in 1..1000 --for b in 1..1000", 3) == "grid-too-large");
  CHECK(complaint("odds range.drill d6 --for red.foot.shoots in 1..2", 1) == "unknown-field");
  CHECK(complaint("odds d6 --csv table.csv", 2) == "usage");
  CHECK(complaint("odds '1 * n' --for n in 1..2 --svg range.drill", 2) == "usage");
}

TEST_CASE_METHOD(FiringRange, "A battle is played for each number of turns and each value") {
  write("coins.drill", R"(ruleset coins
import battlefield
type Unit { points: int }
army kids
units Unit for kids {
  | id    | points |
  | small | 1      |
}
value needed -> int = 6
procedure deploy(unit: Unit, spot: Spot) -> Piece = new_piece(spot, 4cm, 2cm, 1)
decision call_it: choose n from 1..2
procedure play -> Player? {
  while turn_number < turns {
    turn_number += 1
    if call_it() != none and d6 >= needed {
      return first_player
    }
  }
  return none
}
)");
  write(
      "yard.scenario",
      "Yard\nTable: 60cm x 60cm\nTurns: 9\nSide Reds: kids\nsmall, at 9cm 5cm\nSide Blues: kids\nsmall, at 9cm 55cm\n");
  const std::string asked = "battle coins.drill yard.scenario --for turns in 1..2 --for needed in 4,6 --games 4000 ";
  const Json grid = ask(asked + "--engine jit");
  CHECK_THAT(figures_in(grid), near({1. / 2, 1. / 6, 3. / 4, 11. / 36}, 0.03));
  CHECK(grid.at("cells").at(0).at("turns").at("mean") == 1);
  CHECK(figures_in(ask(asked + "--engine interpreter --threads 1")) == figures_in(grid));
  CHECK_THAT(figures_in(ask(asked + "--players search --rollouts 2")), near(figures_in(grid), 0.05));
  CHECK(complaint("battle coins.drill yard.scenario --for n in 1..2", 1) == "axis-unused");
}

}  // namespace
}  // namespace drillbook::testing
