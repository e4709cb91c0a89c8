// Code that the solver moves, or works out once for many states, must give what plain enumeration gives.
#include <array>

#include "tests/exact/builder.h"

namespace drillbook::testing {
namespace {

using enum Operator;

TEST_CASE_METHOD(Builder, "Arithmetic goes ahead of a draw only where that changes nothing") {
  const auto [a, b, c] = std::array{word(), word(), word()};
  entry({a, b, c}, {draw(a, {roll(1, 3)}), copy(c, 1), draw(b, {roll(a, 2)}), increase(a, 5), compute(c, c, add, b),
                    draw(b, {roll(1, c)}), compute(c, a, multiply, 2), compute(a, b, subtract, c)});
  CHECK(odds() == enumerated());
}

TEST_CASE_METHOD(Builder, "A program that is one draw shows whichever totals it names") {
  const auto [sum, sixes, other] = std::array{word(), word(), word()};
  const Instruction both{Draw{{}, {roll(3, 6)}, {}, {{sum, faces()}, {sixes, at_least(6)}}}, Site{4}};
  SECTION("in another order") { entry({sixes, sum}, {both}); }
  SECTION("leaving one out") { entry({sixes}, {both}); }
  SECTION("after a swap") { entry({sum, sixes}, {both, copy(other, sum), copy(sum, sixes), copy(sixes, other)}); }
  SECTION("beside a constant") { entry({sum, sixes}, {both, copy(sum, 2)}); }
  CHECK(odds() == enumerated());
  limits.solver_states = 3;
  CHECK(fault().kind == Fault::Kind::too_many_states);
  CHECK(fault().site == Site{4});
}

TEST_CASE_METHOD(Builder, "Two small hands are solved together") {
  const auto [dice, ours, theirs] = std::array{word(), word(), word()};
  const auto first = program.add_variable(Storage::pool);
  const auto second = program.add_variable(Storage::pool);
  Block body{draw(dice, {roll(1, 2)}), {Draw{{}, {roll(3, 6)}, first}}};
  SECTION("if the second's size is known") {}
  SECTION("or worked out between them") { body.push_back(compute(dice, 3, subtract, dice)); }
  body.insert(body.end(), {{Draw{{}, {roll(dice, 6)}, second}},
                           {Draw{first, {highest(2)}, {}, {{ours, faces()}}}},
                           {Draw{second, {highest(1)}, {}, {{theirs, faces()}}}},
                           compute(ours, ours, subtract, theirs)});
  entry({ours}, body);
  CHECK(odds() == enumerated());
}

TEST_CASE_METHOD(Builder, "Rolls that are all made before any is used still merge") {
  const auto sum = word();
  Block rolls{copy(sum, 0)};
  Block additions;
  for (int i = 0; i < 12; ++i) {
    const auto die = word();
    rolls.push_back(draw(die, {roll(1, 6)}));
    additions.push_back(increase(sum, die));
  }
  rolls.insert(rolls.end(), additions.begin(), additions.end());
  entry({sum}, rolls);
  limits.solver_states = 200;
  CHECK(odds().at({13}) == ratio(12, power(6, 12)));
}

TEST_CASE_METHOD(Builder, "What is remembered of a passage serves states that differ in the rest") {
  const auto [tally, sides, other, x, y, won] = std::array{word(), word(), word(), word(), word(), word()};
  const Block start{draw(tally, {roll(1, 5)}), draw(sides, {roll(1, 2)}), increase(sides, 1),
                    draw(other, {roll(1, 3)})};
  Block duel{draw(x, {roll(1, sides)}), draw(y, {roll(1, 3)}), compute(won, y, less, x)};
  const auto check = [&](Block rest) {
    rest.insert(rest.begin(), start.begin(), start.end());
    entry({tally, other}, rest);
    CHECK(odds() == enumerated());
  };
  SECTION("in a total that it adds to") {
    duel.push_back(when(won, {increase(tally, 2)}, {increase(tally, -1)}));
    check(duel);
  }
  SECTION("by way of copies and choices") {
    const auto [more, less] = std::array{word(), word()};
    duel.insert(duel.end(),
                {compute(more, 2, add, tally), compute(less, tally, subtract, x), {Select{tally, won, more, less}}});
    check(duel);
  }
  SECTION("but not in a choice of two totals") {
    duel.push_back({Select{tally, won, tally, other}});
    check(duel);
  }
  SECTION("or in one that it sometimes overwrites") {
    duel.push_back(when(won, {copy(tally, 0)}));
    check(duel);
  }
  SECTION("or doubles") {
    duel.push_back(when(won, {increase(tally, tally)}));
    check(duel);
  }
  SECTION("or takes from something else") {
    duel.push_back(compute(tally, won, subtract, tally));
    check(duel);
  }
  SECTION("in a global that only its caller reads") {
    program.variables[index(tally)].lifetime = Lifetime::global;
    duel.push_back(when(won, {copy(tally, 9)}));
    const auto argument = word();
    duel.front() = draw(x, {roll(1, argument)});
    const Instruction call{Call{function({argument}, {}, duel), {sides}, {}}};
    check({call, increase(other, tally), call});
  }
  SECTION("around a loop of its own") {
    duel.push_back(increase(tally, won));
    check({count(0, word(), sides, duel)});
  }
}

TEST_CASE_METHOD(Builder, "A remembered passage still overflows where a run would") {
  const auto [tally, x, y] = std::array{word(), word(), word()};
  entry({tally}, {draw(tally, {roll(1, 20)}), increase(tally, largest_word - 23), draw(x, {roll(1, 2)}),
                  draw(y, {roll(x, 2)}), increase(tally, y)});
  CHECK(fault().kind == Fault::Kind::overflow);
}

TEST_CASE_METHOD(Builder, "A costly duel is worked out once, however many states come to it") {
  const auto [wins, x, y] = std::array{word(), word(), word()};
  entry({wins}, {copy(wins, 0),
                 count(0, word(), 60,
                       {draw(x, {roll(1, 50)}), draw(y, {roll(1, 50)}), compute(x, y, less, x), increase(wins, x)})});
  options.work = 3'000'000;  // The long way has 60 * 30 * 2,500 steps.
  CHECK(odds().at({60}) == ratio(power(49, 60), power(100, 60)));
}

TEST_CASE_METHOD(Builder, "A loop that ignores its counter is repeated without being run again") {
  const auto [turns, sum, die, counter] = std::array{word(), word(), word(), word()};
  Block body{draw(die, {roll(1, 2)}), increase(sum, die)};
  SECTION("for states with different numbers of turns") { body.push_back(compute(sum, sum, floor_modulo, 3)); }
  SECTION("when some leave early") { body.insert(body.end(), {compute(die, sum, equal, 7), leave_when(die, 0)}); }
  SECTION("when some turns roll nothing") { body = {compute(die, sum, less, 5), when(die, body)}; }
  SECTION("around another loop") {
    body = {compute(die, sum, floor_modulo, 2), count(1, word(), die, body), increase(sum, 1)};
  }
  SECTION("until its states prove never to recur") { body.push_back(compute(sum, sum, multiply, 3)); }
  SECTION("but not one that reads it") { body.push_back(compute(sum, sum, floor_modulo, counter)); }
  entry({sum},
        {draw(turns, {roll(1, 4)}), compute(turns, turns, multiply, 3), copy(sum, 0), count(0, counter, turns, body)});
  CHECK(odds() == enumerated());
}

TEST_CASE_METHOD(Builder, "Rounds in which nothing happens leave lowest terms, whatever their chances share") {
  const auto [dice, hits] = std::array{word(), word()};
  // Each round rolls the d1000s that are left, and loses up to two that beat a 1. The outcome is the first loss.
  const auto first = word();
  entry({first}, {copy(dice, 12), copy(first, 0),
                  loop(0, {draw(hits, {roll(dice, 1000)}, at_least(2)), compute(hits, hits, minimum, 2),
                           compute(dice, dice, subtract, hits), when(first, {}, {copy(first, hits)}),
                           compute(hits, dice, less_equal, 0), leave_when(hits, 0)})});
  CHECK(odds().at({1}) == ratio(12 * 999, power(1000, 12) - 1));
}

}  // namespace
}  // namespace drillbook::testing
