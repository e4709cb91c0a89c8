// Loops and small draws that give way to dice, and lists to words. Every case also has its odds compared.
#include "tests/optimise/support.h"

namespace drillbook::testing {
namespace {

using enum Operator;

TEST_CASE("A loop that adds a die each trip is a pool, and chains to the roll that sets its length") {
  Sample s;
  const auto [hits, sum, damage] = std::tuple(s.word(), s.word(), s.word());
  s.entry({sum}, {draw(hits, {roll(20, 6)}, at_least(4)), copy(sum, 0),
                  count(1, s.word(), hits, {die(damage, 3), increase(sum, damage)})});
  const Program result = s.reshaped();
  CHECK(all<Count>(result).empty());
  CHECK(all<Draw>(result).size() == 1);
  CHECK(result.custom_dice.empty());
}

TEST_CASE("Nested loops that hit and save die by die are one draw") {
  Sample s;
  const auto [models, sum, face, passes] = std::tuple(s.word(), s.word(), s.word(), s.word());
  const Block save{die(face, 6), compute(passes, face, less, 5), when(passes, {increase(sum, 1)})};
  const Block attack{die(face, 6), compute(passes, 3, less_equal, face), when(passes, save)};
  s.entry({sum, models}, {die(models, 12), copy(sum, 0), count(1, s.word(), models, {count(2, s.word(), 7, attack)})});
  const Program result = s.reshaped();
  CHECK(all<Count>(result).empty());
  CHECK(all<Draw>(result).size() == 2);
}

TEST_CASE("Trips that depend on an earlier roll, and keep two totals, get a die for each case") {
  Sample s;
  const auto [needed, hits, spent, face, passes] = std::tuple(s.word(), s.word(), s.word(), s.word(), s.word());
  s.entry({needed, hits, spent}, {die(needed, 5), copy(hits, 0), copy(spent, 30),
                                  count(1, s.word(), 9,
                                        {die(face, 6), compute(passes, needed, less, face),
                                         when(passes, {increase(hits, 2)}, {compute(spent, spent, subtract, face)})})});
  const Program result = s.reshaped();
  CHECK(all<Count>(result).empty());
  CHECK(result.custom_dice.size() == 5);
}

TEST_CASE("A loop stays if one trip bears on the next") {
  Sample s;
  const auto [trips, sum, other, face, test, counter] =
      std::tuple(s.word(), s.word(), s.word(), s.word(), s.word(), s.word());
  const std::vector<Block> endings{
      {compute(test, sum, less, 9), when(test, {increase(sum, face)})},
      {compute(test, face, equal, 1), leave_when(test, 1), increase(sum, face)},
      {compute(test, face, less, counter), increase(sum, test)},
      {increase(other, face), increase(sum, other)},
      {compute(sum, face, subtract, sum)},
      {compute(test, face, equal, 1), when(test, {copy(sum, 0)}, {increase(sum, 1)})},
      {increase(sum, face), copy(other, face)},
  };
  Block body = GENERATE_COPY(from_range(endings));
  body.insert(body.begin(), die(face, 3));
  s.entry({sum, other}, {die(trips, 12), copy(sum, 0), copy(other, 0), count(1, counter, trips, body)});
  CHECK(all<Count>(s.reshaped()).size() == 1);
}

TEST_CASE("A loop of more trips than a pool may have dice is left alone") {
  Sample s;
  s.limits.pool_dice = 20;
  const auto [sum, face] = std::tuple(s.word(), s.word());
  s.entry({sum}, {copy(sum, 0), count(1, s.word(), 21, {die(face, 2), increase(sum, face)})});
  CHECK(all<Count>(s.reshaped()).size() == 1);
}

TEST_CASE("The gap between the best and worst of a pool is one draw") {
  Sample s;
  const auto [pool, top, bottom] = std::tuple(s.pool(), s.pool(), s.pool());
  const auto [best, worst] = std::tuple(s.word(), s.word());
  s.entry({best}, {roll_pool(pool, 2, 6), step(top, pool, highest(1)), total(best, top), step(bottom, pool, lowest(1)),
                   total(worst, bottom), compute(best, best, subtract, worst)});
  const Program result = s.reshaped();
  CHECK(has_only_words(result));
  CHECK(all<Draw>(result).size() == 1);
}

TEST_CASE("Tests that follow a large roll become one draw, picked by its result") {
  Sample s;
  const auto [hits, routs, passes, is_due] = std::tuple(s.word(), s.word(), s.word(), s.word());
  Block body{draw(hits, {roll(30, 6)}, at_least(5)), copy(routs, 0)};
  for (Word beyond = 8; beyond < 12; ++beyond) {
    body.insert(body.end(), {compute(is_due, beyond, less, hits), when(is_due, {draw(passes, {roll(1, 6)}, at_least(3)),
                                                                                when(passes, {}, {copy(routs, 1)})})});
  }
  s.entry({routs}, body);
  CHECK(all<Draw>(s.reshaped()).size() == 2);
}

TEST_CASE("Draws that may lead to a fault keep it") {
  Sample s;
  const auto [a, b, c] = std::tuple(s.word(), s.word(), s.word());
  s.entry({a}, {die(a, 6), die(b, 6), die(c, 6), compute(b, b, subtract, c), compute(a, a, floor_divide, b)});
  s.program = s.reshaped();
  CHECK(s.fault().kind == Fault::Kind::division_by_zero);
}

TEST_CASE("A fight to the finish is still played round by round") {
  Sample s;
  const auto [a, b, is_over] = std::tuple(s.word(), s.word(), s.word());
  s.entry({a}, {loop(1, {die(a, 6), die(b, 6), compute(is_over, a, not_equal, b), leave_when(is_over, 1)})});
  CHECK(all<Loop>(s.reshaped()).size() == 1);
}

TEST_CASE("A loop that counts to a bound is pooled, whichever way it counts") {
  Sample s;
  const auto [left, sum, face, is_done] = std::tuple(s.word(), s.word(), s.word(), s.word());
  const Operator comparison = GENERATE(less, less_equal);
  const Word stride = GENERATE(-1, 1, 2);
  const Instruction test = stride < 0 ? compute(is_done, left, comparison, 2) : compute(is_done, 9, comparison, left);
  s.entry({sum, left},
          {die(left, 12), copy(sum, 0),
           loop(1, {test, leave_when(is_done, 1), die(face, 3), increase(sum, face), increase(left, stride)})});
  const Program result = s.reshaped();
  CHECK((stride == 2 || (all<Loop>(result).empty() && all<Count>(result).empty())));
}

TEST_CASE("A list of a few rolls becomes words, and a long one stays") {
  Sample s;
  const auto [items, rolls, face, item] = std::tuple(s.list(), s.word(), s.word(), s.word());
  const Word most = GENERATE(3, 9, 17);
  s.entry({item}, {die(rolls, most),
                   {MakeList{items, {}}},
                   count(1, s.word(), rolls, {compute(face, rolls, multiply, 3), {Append{items, face}}}),
                   die(face, 5000),
                   compute(face, face, floor_modulo, rolls),
                   {Get{item, items, face}}});
  CHECK(all<Append>(s.reshaped()).empty() == (most <= 16));
}

TEST_CASE("Slices and joins of short lists become words, and keep their faults") {
  Sample s;
  const auto [hand, rest] = std::tuple(s.list(), s.list());
  const auto [card, cut, item] = std::tuple(s.word(), s.word(), s.word());
  const Word furthest_cut = GENERATE(2, 3);
  s.entry({item}, {die(card, 5),
                   die(cut, furthest_cut),
                   {MakeList{hand, {card, 7}}},
                   {Slice{rest, hand, cut, 2}},
                   {Append{rest, hand}},
                   {Get{item, rest, 1}}});
  s.program = s.reshaped();
  CHECK(all<Slice>(s.program).empty());
  CHECK((furthest_cut == 2 || s.fault().kind == Fault::Kind::outside_list));
}

TEST_CASE("A list that one branch fills is known to be full in a second on the same condition") {
  Sample s;
  const auto [items, flag, item] = std::tuple(s.list(), s.word(), s.word());
  s.entry({flag}, {draw(flag, {roll(1, 6)}, at_least(4)),
                   {MakeList{items, {}}},
                   when(flag, {{Append{items, 7}}}),
                   when(flag, {{Get{item, items, 0}}})});
  CHECK(has_only_words(s.optimised()));
}

}  // namespace
}  // namespace drillbook::testing
