#include "tests/exact/builder.h"

namespace drillbook::testing {
namespace {

using enum Operator;
using Kind = Fault::Kind;

TEST_CASE_METHOD(Builder, "A fault is reported however unlikely it is") {
  const auto [misses, result] = std::array{word(), word()};
  const Instruction unlikely = draw(misses, {roll(1'000, 6)}, within(1, 5));
  SECTION("Fail") {
    entry({misses}, {unlikely, when(misses, {}, {{Fail{{misses, 9}}, Site{4}}})});
    const Fault found = fault();
    CHECK(found.kind == Kind::failed);
    CHECK(found.site == Site{4});
    CHECK(found.words == Words{0, 9});
  }
  SECTION("Division") {
    entry({result}, {unlikely, compute(result, 1, floor_divide, misses)});
    CHECK(fault().kind == Kind::division_by_zero);
  }
}

TEST_CASE_METHOD(Builder, "A draw's own faults are reported") {
  const auto total = word();
  limits.pool_dice = 1'000;
  SECTION("Overflow") {
    entry({total}, {draw(total, {roll(2, 6)}, {Scoring::Kind::listed, {largest_word}, {6}})});
    CHECK(fault().kind == Kind::overflow);
  }
  SECTION("Too large a roll") {
    entry({total}, {draw(total, {roll(1'001, 6)})});
    CHECK(fault().kind == Kind::too_many_dice);
  }
  SECTION("An endless explosion") {
    entry({total}, {draw(total, {roll(1, 1), explode(at_least(1), largest_word)})});
    CHECK(fault().kind == Kind::too_many_dice);
  }
  SECTION("But not a limit that no roll reaches") {
    entry({total}, {draw(total, {roll(2, 6), explode(at_least(7), largest_word)})});
    CHECK(odds().at({7}) == ratio(1, 6));
  }
}

TEST_CASE_METHOD(Builder, "Runs that never end are blamed on their loop") {
  const auto [die, stuck, fine] = std::array{word(), word(), word()};
  const Instruction roll_fine = draw(fine, {roll(1, 6)}, at_least(stuck));
  const Instruction maybe_stuck = draw(stuck, {roll(1, 7)});
  SECTION("The inner one") {
    entry({die}, {loop(1, {maybe_stuck, loop(2, {roll_fine, leave_when(fine, 2)}), draw(die, {roll(1, 2)}, at_least(2)),
                           leave_when(die, 1)})});
    CHECK(fault().kind == Kind::never_ends);
    CHECK(fault().site == Site{2});
  }
  SECTION("The outer one") {
    entry({stuck}, {maybe_stuck, loop(1, {loop(2, {draw(die, {roll(1, 2)}, at_least(2)), leave_when(die, 2)}),
                                          roll_fine, leave_when(fine, 1)})});
    CHECK(fault().kind == Kind::never_ends);
    CHECK(fault().site == Site{1});
  }
  SECTION("One without dice") {
    limits.steps = 100'000;
    entry({die}, {draw(die, {roll(1, 6)}), loop(3, {})});
    CHECK(fault().kind == Kind::too_many_steps);
    CHECK(fault().site == Site{3});
  }
}

TEST_CASE_METHOD(Builder, "Endless states are never cut short and called an answer") {
  const auto [tries, six] = std::array{word(), word()};
  // The count has a say in the roll, so nothing can tell that it has no end.
  const Scoring test{Scoring::Kind::listed, {tries}, {6}};
  entry({tries}, {copy(tries, 1), loop(0, {draw(six, {roll(1, 6)}, test), leave_when(six, 0), increase(tries, 1)})});
  SECTION("Too many") {
    limits.solver_states = 1'000;
    CHECK(fault().kind == Kind::too_many_states);
  }
  SECTION("Too large") {
    limits.solver_bytes = 1'000'000;
    CHECK(fault().kind == Kind::too_much_memory);
  }
  SECTION("Too slow") {
    options.work = 1'000'000;
    CHECK(fault().kind == Kind::too_many_states);
  }
  SECTION("Stopped") {
    std::atomic<bool> stop = false;
    options.stop = &stop;
    options.progress = [&](const exact::Progress& progress) {
      stop = progress.work > 1'000'000 && progress.states > 0;
    };
    CHECK(fault().kind == Kind::interrupted);
  }
  SECTION("Enumerated") {
    CHECK(std::get<Fault>(exact::enumerate(program, limits, {}, 10'000)).kind == Kind::too_many_states);
  }
}

TEST_CASE_METHOD(Builder, "A count with no upper bound is refused long before the budget runs out") {
  const auto [tally, die, done] = std::array{word(), word(), word()};
  Block body{draw(done, {roll(1, 6)}, at_least(6)), leave_when(done, 7), draw(die, {roll(1, 6)}, at_least(4))};
  SECTION("if it rises in every turn") { body.push_back(increase(tally, 1)); }
  SECTION("if it rises in some") { body.push_back(increase(tally, die)); }
  SECTION("if it wanders") { body.push_back(when(die, {increase(tally, 1)}, {increase(tally, -1)})); }
  entry({tally}, {copy(tally, 0), loop(7, body)});
  options.progress = [](const exact::Progress& progress) { REQUIRE(progress.work < 5'000'000); };
  CHECK(fault().kind == Kind::too_many_states);
  CHECK(fault().site == Site{7});
}

TEST_CASE_METHOD(Builder, "A count is not taken for endless if no cycle changes it") {
  const auto [tally, left, die] = std::array{word(), word(), word()};
  // Each step down is repeated until it succeeds, and then adds a d2 to the count.
  const Block step{increase(left, -1), draw(die, {roll(1, 2)}), increase(tally, die)};
  entry({tally}, {copy(tally, 0), copy(left, 100),
                  loop(0, {draw(die, {roll(1, 6)}, at_least(4)), when(die, step), when(left, {}, {leave(0)})})});
  CHECK(odds().at({101}) == ratio(100, power(2, 100)));
}

TEST_CASE_METHOD(Builder, "Doubles refuse a loop whose way out is too rare for them to hold") {
  const auto misses = word();
  entry({misses}, {loop(0, {draw(misses, {roll(500, 6)}, within(1, 5)), when(misses, {}, {leave(0)})})});
  CHECK(std::get<Fault>(exact::solve<double>(program, limits)).kind == Kind::too_many_steps);
  CHECK(std::get<Odds>(exact::solve<mpq_class>(program, limits)) == Odds{{{0}, 1}});
}

TEST_CASE_METHOD(Builder, "Enumeration asks the oracle in each run") {
  const auto [die, top, bottom, argument, mean, whole] = std::array{word(), word(), word(), word(), word(), word()};
  const auto asked = function({argument}, {top, bottom}, {copy(top, argument), copy(bottom, 2)});
  entry({whole}, {draw(die, {roll(1, 3)}),
                  {Expectation{mean, asked, {die}}},
                  {ComputeFraction{whole, ComputeFraction::Kind::floor, mean}}});
  sample::RunOptions run;
  run.oracle = [](FunctionId, const std::vector<sample::Value>& arguments, const sample::Globals&) {
    return ratio(std::get<Word>(arguments[0]), 2);
  };
  CHECK(std::get<Odds>(exact::enumerate(program, limits, run)) == Odds{{{0}, ratio(1, 3)}, {{1}, ratio(2, 3)}});
}

}  // namespace
}  // namespace drillbook::testing
