#include "tests/optimise/support.h"

namespace drillbook::testing {
namespace {

using enum Operator;

Draw only_draw(const Program& program) {
  INFO(print(program));
  const auto draws = all<Draw>(program);
  REQUIRE(draws.size() == 1);
  REQUIRE(has_only_words(program));
  return draws.front();
}

TEST_CASE("A roll, its steps and its total become one draw") {
  Sample s;
  const auto [p, q, x] = std::tuple(s.pool(), s.pool(), s.word());
  s.entry({x}, {roll_pool(p, 3, 4), step(p, p, reroll(within(1, 1))), copy(q, p), step(q, q, highest(2)), total(x, q)});
  REQUIRE(only_draw(s.optimised()).steps.size() == 3);
}

TEST_CASE("A total in a branch joins an earlier one, with the arithmetic for its threshold") {
  Sample s;
  const auto [p, bonus, sum, high, x] = std::tuple(s.pool(), s.word(), s.word(), s.word(), s.word());
  s.entry({sum}, {die(bonus, 2), roll_pool(p, 3, 4), total(sum, p), compute(high, 6, less, sum),
                  when(high, {compute(x, bonus, add, 2), total(sum, p, at_least(x))})});
  const Program result = s.optimised();
  REQUIRE(has_only_words(result));
  REQUIRE(all<Draw>(result).back().totals.size() == 2);
}

TEST_CASE("A pool stays when one total's threshold depends on another") {
  Sample s;
  const auto [p, x] = std::tuple(s.pool(), s.word());
  s.entry({x}, {roll_pool(p, 3, 4), total(x, p, at_least(3)), total(x, p, at_least(x))});
  REQUIRE_FALSE(has_only_words(s.optimised()));
}

TEST_CASE("A roll does not sink into a loop") {
  Sample s;
  const auto [p, x, i, sum] = std::tuple(s.pool(), s.word(), s.word(), s.word());
  s.entry({sum}, {roll_pool(p, 2, 4), copy(sum, 0), count(1, i, 200, {total(x, p), increase(sum, x)})});
  only_draw(s.optimised());
}

TEST_CASE("Hits and then saves are a chain") {
  Sample s;
  const auto [p, x] = std::tuple(s.pool(), s.word());
  s.entry({x}, {roll_pool(p, 4, 6), total(x, p, at_least(4)), roll_pool(p, x, 6), total(x, p, within(1, 2))});
  REQUIRE(only_draw(s.optimised()).steps.back().kind == Step::Kind::chain);
}

TEST_CASE("Hits less saves are a chain too") {
  Sample s;
  const auto [hits, saves] = std::tuple(s.word(), s.word());
  s.entry({hits}, {draw(hits, {roll(4, 6)}, at_least(4)), draw(saves, {roll(hits, 6)}, at_least(5)),
                   compute(hits, hits, subtract, saves)});
  REQUIRE(only_draw(s.optimised()).steps.back().kind == Step::Kind::chain);
}

TEST_CASE("A pool's size needs no dice") {
  Sample s;
  const auto [p, n] = std::tuple(s.pool(), s.word());
  s.entry({n}, {die(n, 5), increase(n, -2), roll_pool(p, n, 6), total(n, p, within(smallest_word, largest_word))});
  REQUIRE(only_draw(s.optimised()).steps.front().die == Operand(5));
}

TEST_CASE("Idle steps go, and listed scores that are a range become one, taken once") {
  Sample s;
  const auto [p, x, y] = std::tuple(s.pool(), s.word(), s.word());
  s.entry({x, y},
          {roll_pool(p, 3, 4), step(p, p, reroll({Scoring::Kind::listed, {0, 0}, {1, 2}})), step(p, p, highest(3)),
           total(x, p, {Scoring::Kind::listed, {0, 1, 1}, {2, 3, 4}}), total(y, p, within(3, 9))});
  const Draw fused = only_draw(s.optimised());
  REQUIRE(fused.steps.size() == 1);
  REQUIRE(fused.totals.size() == 1);
  REQUIRE(fused.totals.front().scoring.kind == Scoring::Kind::within);
}

TEST_CASE("Faces scored one by one against a moving target become a bound") {
  Sample s;
  const auto [p, needed, bonus, x] = std::tuple(s.pool(), s.word(), s.word(), s.word());
  const bool rolls_under = GENERATE(false, true);
  const auto op = GENERATE(less, less_equal);
  Block body{die(needed, 10), die(bonus, 3)};
  Scoring scoring{Scoring::Kind::listed, {rolls_under ? 1 : 0}, {1}};
  for (Word face = 2; face <= 6; ++face) {
    const auto passes = s.word();
    body.push_back(compute(x, face, add, bonus));
    body.push_back(rolls_under ? compute(passes, x, op, needed) : compute(passes, needed, op, x));
    scoring.faces.push_back(face);
    scoring.operands.emplace_back(passes);
  }
  body.insert(body.end(), {roll_pool(p, 2, 6), total(x, p, scoring)});
  s.entry({x, needed, bonus}, body);
  REQUIRE(all<Draw>(s.optimised()).back().totals.front().scoring.kind == Scoring::Kind::within);
}

TEST_CASE("A total of joined pools is the sum of theirs") {
  Sample s;
  const auto [p, q, x] = std::tuple(s.pool(), s.pool(), s.word());
  s.entry({x}, {roll_pool(p, 2, 6), roll_pool(q, 1, 4), {JoinPools{p, p, q}}, total(x, p, at_least(3))});
  REQUIRE(has_only_words(s.optimised()));
}

TEST_CASE("Failures that are rerolled after a look at the result need no pool") {
  Sample s;
  const auto [p, q, needed, x, y] = std::tuple(s.pool(), s.pool(), s.word(), s.word(), s.word());
  const Scoring fails{Scoring::Kind::outside, {needed, largest_word}};
  s.entry({x}, {die(needed, 4), roll_pool(p, 3, 4), total(x, p, fails), compute(y, 1, less, x),
                when(y, {step(p, p, {Step::Kind::drop, x, 0, fails}), roll_pool(q, x, 4), {JoinPools{p, p, q}}}),
                total(x, p, at_least(needed))});
  REQUIRE(has_only_words(s.optimised()));
}

TEST_CASE("A few dice from a sorted pool need no sorting") {
  Sample s;
  const auto [p, sorted, x, y] = std::tuple(s.pool(), s.list(), s.word(), s.word());
  const Word second = GENERATE(1, 2);
  s.entry({x, y}, {roll_pool(p, 4, 6), {SortPool{sorted, p}}, {Get{x, sorted, 1}}, {Get{y, sorted, second}}});
  only_draw(s.optimised());
}

}  // namespace
}  // namespace drillbook::testing
