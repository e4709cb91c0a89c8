#include "tests/exact/builder.h"

namespace drillbook::testing {
namespace {

using enum Operator;

TEST_CASE_METHOD(Builder, "A program without dice has one outcome") {
  const auto chosen = word();
  const auto list = program.add_variable(Storage::list);
  entry({chosen, list}, {{Choose{chosen, 0, 5, 3}}, {Note{{chosen}}}, {MakeList{list, {7, chosen}}}});
  CHECK(odds() == Odds{{{3, 2, 7, 3}, 1}});
}

TEST_CASE_METHOD(Builder, "Dead variables are dropped, so that states merge") {
  const auto sum = word();
  Block body{copy(sum, 0)};
  for (int i = 0; i < 40; ++i) {
    const auto die = word();
    body.insert(body.end(), {draw(die, {roll(1, 2)}), increase(sum, die)});
  }
  entry({sum}, body);
  limits.solver_states = 100;
  CHECK(odds().at({41}) == ratio(40, power(2, 40)));
}

TEST_CASE_METHOD(Builder, "Calls keep their callers' variables and the globals") {
  const auto log = program.add_variable(Storage::list, Lifetime::global);
  const auto calls = program.add_variable(Storage::word, Lifetime::global);
  const auto [sides, face, first, second, sum, x, y, turn] =
      std::array{word(), word(), word(), word(), word(), word(), word(), word()};
  const auto die =
      function({sides}, {face}, {draw(face, {roll(1, sides)}), {Append{log, face}}, increase(calls, sides)});
  const auto pair = function(
      {}, {sum}, {{Call{die, {2}, {first}}}, {Call{die, {first}, {second}}}, compute(sum, first, multiply, second)});
  const auto seen = program.add_variable(Storage::list);
  entry({x, seen}, {{Call{pair, {}, {x}}},
                    count(0, turn, x, {{Call{die, {3}, {y}}}, increase(x, y)}),
                    {Call{pair, {}, {y}}},
                    compute(x, x, subtract, y),
                    increase(x, calls),
                    {Slice{seen, log, 1, 3}}});
  CHECK(odds() == enumerated());
}

TEST_CASE_METHOD(Builder, "Pools are part of a state") {
  const auto left = program.add_variable(Storage::pool);
  const auto right = program.add_variable(Storage::pool);
  const auto sorted = program.add_variable(Storage::list);
  entry({sorted}, {{Draw{{}, {roll(2, 3)}, left}},
                   {Draw{{}, {roll(2, 4)}, right}},
                   {JoinPools{left, left, right}},
                   {Draw{left, {reroll(within(1, 1), 1), highest(3)}, right}},
                   {SortPool{sorted, right}}});
  CHECK(odds() == enumerated());
}

TEST_CASE_METHOD(Builder, "A pool keeps only the differences between faces that will be looked at") {
  const auto pool = program.add_variable(Storage::pool);
  const auto [needed, hits, turn] = std::array{word(), word(), word()};
  const Instruction set_needed = draw(needed, {roll(1, 3)});
  const Instruction look{Draw{pool, {}, {}, {{hits, at_least(needed)}}}};
  const auto roll_pool = [&](Word dice) { return Instruction{Draw{{}, {roll(dice, 6)}, pool}}; };
  SECTION("when what it needs is known beforehand") {
    entry({hits}, {set_needed, roll_pool(60), look});
    options.work = 1'000'000;
    CHECK(odds().at({60}) == (1 + ratio(power(5, 60) + power(4, 60), power(6, 60))) / 3);
  }
  SECTION("but all of them when that is known only afterwards") {
    entry({hits}, {copy(needed, 6), roll_pool(3), draw(turn, {roll(1, 2)}), set_needed, look});
    CHECK(odds() == enumerated());
  }
  SECTION("or changes in a loop") {
    entry({hits}, {copy(hits, 0), count(0, needed, 3,
                                        {compute(turn, needed, equal, 1), when(turn, {roll_pool(3)}),
                                         draw(turn, {roll(1, 2)}), look})});
    CHECK(odds() == enumerated());
  }
  SECTION("or is a global that a call changes") {
    program.variables[index(needed)].lifetime = Lifetime::global;
    entry({hits}, {roll_pool(3), {Call{function({}, {}, {set_needed})}}, look});
    CHECK(odds() == enumerated());
  }
}

TEST_CASE_METHOD(Builder, "Rerolled ties are solved exactly") {
  const auto [a, b, differ, wins] = std::array{word(), word(), word(), word()};
  entry(
      {wins},
      {loop(0, {draw(a, {roll(1, 6)}), draw(b, {roll(1, 4)}), compute(differ, a, not_equal, b), leave_when(differ, 0)}),
       compute(wins, b, less, a)});
  // Of the 20 pairs that differ, the d4 is higher in 6.
  CHECK(odds() == Odds{{{0}, ratio(6, 20)}, {{1}, ratio(14, 20)}});
}

/// Steps up on a face of `up` or more, and otherwise down, until it is at 0 or `goal`.
Instruction walk(Builder& builder, unsigned label, VariableId position, Word up, Word goal) {
  const auto [step, done] = std::array{builder.word(), builder.word()};
  return loop(label, {compute(done, position, equal, 0), leave_when(done, label), compute(done, position, equal, goal),
                      leave_when(done, label), draw(step, {roll(1, 6)}, at_least(up)),
                      when(step, {increase(position, 1)}, {increase(position, -1)})});
}

TEST_CASE_METHOD(Builder, "The gambler's ruin") {
  const auto purse = word();
  SECTION("is linear in a fair game") {
    entry({purse}, {copy(purse, 30), walk(*this, 0, purse, 4, 1'000)});
    CHECK(odds().at({1'000}) == ratio(30, 1'000));
  }
  SECTION("stays accurate when the odds are two to one against") {
    entry({purse}, {copy(purse, 3), walk(*this, 0, purse, 5, 500)});
    CHECK(odds().at({500}) == ratio(power(2, 3) - 1, power(2, 500) - 1));
  }
  SECTION("may be played in a function, inside another loop that revisits") {
    const auto [first, second, differ] = std::array{word(), word(), word()};
    const auto play = function({purse}, {purse}, {walk(*this, 0, purse, 4, 10)});
    entry({first}, {loop(0, {{Call{play, {2}, {first}}},
                             {Call{play, {7}, {second}}},
                             compute(differ, first, not_equal, second),
                             leave_when(differ, 0)})});
    CHECK(odds().at({10}) == ratio(2 * 3, 2 * 3 + 8 * 7));
  }
}

TEST_CASE_METHOD(Builder, "A walk on a grid keeps its mean") {
  const auto [x, y, step, inside] = std::array{word(), word(), word(), word()};
  Block body;
  for (const auto position : {x, y}) {
    body.insert(body.end(), {draw(step, {roll(1, 3)}), increase(step, -2), increase(position, step),
                             compute(inside, position, floor_modulo, 9), when(inside, {}, {leave(0)})});
  }
  entry({x, y}, {copy(x, 2), copy(y, 5), loop(0, body)});
  std::array<mpq_class, 2> means;
  for (const auto& [place, probability] : odds()) {
    means[0] += probability * place[0];
    means[1] += probability * place[1];
  }
  CHECK(means == std::array<mpq_class, 2>{2, 5});
}

TEST_CASE_METHOD(Builder, "A loop that almost never ends loses no accuracy") {
  const auto [sixes, all, die] = std::array{word(), word(), word()};
  entry({die}, {loop(0, {draw(die, {roll(1, 3)}), draw(sixes, {roll(100, 6)}, at_least(6)),
                         compute(all, sixes, equal, 100), leave_when(all, 0)})});
  CHECK(odds().at({2}) == ratio(1, 3));
}

TEST_CASE_METHOD(Builder, "A long cycle of states is found") {
  const auto [turn, stop] = std::array{word(), word()};
  entry({turn}, {copy(turn, 0), loop(0, {draw(stop, {roll(1, 2)}, at_least(2)), leave_when(stop, 0), increase(turn, 1),
                                         compute(turn, turn, floor_modulo, 100)})});
  CHECK(odds().at({99}) == ratio(1, power(2, 100) - 1));
}

TEST_CASE_METHOD(Builder, "A long bounded loop forgets its past states") {
  const auto [turn, parity, die, done] = std::array{word(), word(), word(), word()};
  Block body{draw(die, {roll(1, 2)}), increase(parity, die), compute(parity, parity, floor_modulo, 2)};
  SECTION("when it counts") { entry({parity}, {copy(parity, 0), count(0, turn, 20'000, body)}); }
  SECTION("when it tests") {
    body.insert(body.end(), {increase(turn, 1), compute(done, turn, equal, 20'000), leave_when(done, 0)});
    entry({parity}, {copy(parity, 0), copy(turn, 0), loop(0, body)});
  }
  limits.solver_states = 10;
  limits.solver_bytes = 100'000;
  CHECK(odds().at({1}) == ratio(1, 2));
}

TEST_CASE_METHOD(Builder, "Deeply nested loops are solved") {
  const auto die = word();
  Block body{draw(die, {roll(1, 6)})};
  for (unsigned label = 0; label < 500; ++label) {
    Instruction nest = count(label, word(), 1, std::move(body));
    body.clear();
    body.push_back(std::move(nest));
  }
  body.insert(body.begin(), copy(die, 0));
  entry({die}, std::move(body));
  CHECK(odds().at({6}) == ratio(1, 6));
}

}  // namespace
}  // namespace drillbook::testing
