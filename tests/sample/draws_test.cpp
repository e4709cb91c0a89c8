#include <catch2/catch.hpp>

#include "runtime/sample/alias_table.h"
#include "runtime/sample/draw_plan.h"
#include "runtime/sample/stream.h"
#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

/// Requires a fit both from a table and die by die.
void require_draw_fits(Sketch& s, Draw draw, const std::map<Words, double>& weights) {
  std::vector<VariableId> results;
  results.reserve(draw.totals.size());
  for (const Total& total : draw.totals) {
    results.push_back(total.to);
  }
  require_fit(s.entry(results, {{draw}}), weights);
  draw.output = s.pool();
  require_fit(s.entry(results, {{draw}}), weights);
}

TEST_CASE("The stream is SplitMix64") {
  // The first outputs of the reference generator from state zero.
  sample::Stream stream;
  CHECK(stream.next() == 0xe220a8397b1dcdaf);
  CHECK(stream.next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("Draws fit distributions worked out by counting") {
  Sketch s;
  const VariableId x = s.word(), y = s.word();
  SECTION("one die") { require_draw_fits(s, sum_of(x, 1, 3), {{{1}, 1}, {{2}, 1}, {{3}, 1}}); }
  SECTION("a sum") { require_draw_fits(s, sum_of(x, 2, 3), {{{2}, 1}, {{3}, 2}, {{4}, 3}, {{5}, 2}, {{6}, 1}}); }
  SECTION("no dice") { require_draw_fits(s, sum_of(x, -2, 6), {{{0}, 1}}); }
  SECTION("a custom die") {
    s.program.custom_dice = {{-5, 1000, 1000}};
    require_draw_fits(s, sum_of(x, 2, -1), {{{-10}, 1}, {{995}, 4}, {{2000}, 4}});
  }
  SECTION("hit on 4+, then wound on 5+: a sixth for each die") {
    require_draw_fits(s, {.steps = {roll(2, 6), {StepKind::chain, 0, 6, at_least(4)}}, .totals = {{x, at_least(5)}}},
                      {{{0}, 25}, {{1}, 10}, {{2}, 1}});
  }
  SECTION("two totals of the same dice") {
    require_draw_fits(s, {.steps = {roll(2, 3)}, .totals = {{x, at_least(2)}, {y, at_least(3)}}},
                      {{{0, 0}, 1}, {{1, 0}, 2}, {{1, 1}, 2}, {{2, 0}, 1}, {{2, 1}, 2}, {{2, 2}, 1}});
  }
  SECTION("the better of two") {
    require_draw_fits(s, {.steps = {roll(2, 3), {StepKind::highest, 1}}, .totals = {{x}}},
                      {{{1}, 1}, {{2}, 3}, {{3}, 5}});
  }
  SECTION("rerolling ones") {
    require_draw_fits(s, {.steps = {roll(1, 3), {StepKind::reroll, largest_word, 0, within(1, 1)}}, .totals = {{x}}},
                      {{{1}, 1}, {{2}, 4}, {{3}, 4}});
  }
  SECTION("exploding and compounding, twice at most") {
    const StepKind kind = GENERATE(StepKind::explode, StepKind::compound);
    require_draw_fits(s, {.steps = {roll(1, 2), {kind, 2, 0, within(2, 2)}}, .totals = {{x}}},
                      {{{1}, 4}, {{3}, 2}, {{5}, 1}, {{6}, 1}});
  }
}

TEST_CASE("A draw follows operands that change from trial to trial") {
  Sketch s;
  const VariableId n = s.word(), score = s.word(), x = s.word();
  const Draw scored{.steps = {roll(n, 2)}, .totals = {{x, {Scoring::Kind::listed, {score}, {2}}}}};
  require_fit(s.entry({n, x}, {{sum_of(n, 1, 2)}, {sum_of(score, 1, 2)}, {scored}}),
              {{{1, 0}, 4}, {{1, 1}, 2}, {{1, 2}, 2}, {{2, 0}, 2}, {{2, 1}, 2}, {{2, 2}, 3}, {{2, 4}, 1}});
}

TEST_CASE("Operands with more values than the cache has lines still give the right table") {
  Sketch s;
  const VariableId n = s.word(), score = s.word(), x = s.word();
  const Draw certain{.steps = {roll(n, 1)}, .totals = {{x, {Scoring::Kind::listed, {score}, {1}}}}};
  require_fit(s.entry({x}, {{sum_of(n, 1, 20)},
                            {sum_of(score, 1, 3000)},
                            {certain},
                            {Compute{n, Operator::multiply, n, score}},
                            {Compute{x, Operator::subtract, x, n}}}),
              {{{0}, 1}});
}

TEST_CASE("A die whose sides do not divide 2^64 is still fair") {
  // Without rejection, the faces 3k + 3 of this die would come up a quarter of the time.
  Sketch s;
  const VariableId x = s.word();
  require_fit(s.entry({x}, {{sum_of(x, 1, Word{3} << 61)}, {Compute{x, Operator::floor_modulo, x, 3}}}),
              {{{0}, 1}, {{1}, 1}, {{2}, 1}});
}

TEST_CASE("An alias table keeps tiny probabilities exactly") {
  const sample::AliasTable table = sample::build_alias_table({{0x1p-60, 0.25, 0.75}, {10, 20, 30}}, 1);
  const std::uint64_t columns = table.mask + 1;
  std::map<Word, std::uint64_t> words_in_2_64;
  for (std::size_t i = 0; i < table.columns.size(); i += sample::AliasTable::column_size(1)) {
    const std::uint64_t below = static_cast<std::uint64_t>(table.columns[i]) / columns;
    words_in_2_64[table.columns[i + 1]] += below;
    words_in_2_64[table.columns[i + 2]] += (UINT64_MAX / columns + 1) - below;
  }
  CHECK(words_in_2_64[10] == 16);
  CHECK(words_in_2_64[20] == std::uint64_t{1} << 62);
  CHECK(words_in_2_64[30] == (std::uint64_t{3} << 62) - 16);
}

TEST_CASE("Tables are for operands that are likely to come again") {
  CHECK(sample::table_budget(Words{40, 0, 0, 1, 1, 1, 2, largest_word}) > 100'000);
  CHECK(sample::table_budget(Words{500, 900}) == 0);
  CHECK(sample::table_budget(Words(100, 1)) == 0);
}

TEST_CASE("A draw from a table spends no steps on its dice") {
  Sketch s;
  const VariableId x = s.word();
  CHECK(outcome_of(s.entry({x}, {{sum_of(x, 100, 1)}}), {.steps = 10}) == Words{100});
}

TEST_CASE("A million dice, and dice of a million sides") {
  const Word sides = GENERATE(6, 1'000'000);
  Sketch s;
  const VariableId p = s.pool(), size = s.word(), low = s.word();
  const Draw totals{.input = p, .totals = {{size, at_least(1)}, {low, within(1, sides / 2)}}};
  const Words outcome =
      on_both(s.entry({size, low}, {{pool_of(p, 1'000'000, sides)}, {totals}}), 1).outcomes[0].outcome;
  CHECK(outcome[0] == 1'000'000);
  CHECK(std::abs(outcome[1] - 500'000) < 2500);
}

TEST_CASE("Draws fault past their limits") {
  Sketch s;
  s.program.custom_dice = {{largest_word}};
  const VariableId x = s.word(), p = s.pool();
  const Draw endless{.steps = {roll(1, 1), {StepKind::explode, largest_word, 0, within(1, 1)}}, .totals = {{x}}};
  const Draw piled{.steps = {roll(1, -1), {StepKind::compound, 1, 0, at_least(1)}}, .output = p};
  const Limits limits{.pool_dice = 100};
  CHECK(fault_of(s.entry({}, {{sum_of(x, 101, 6)}}), limits).kind == Kind::too_many_dice);
  CHECK(fault_of(s.entry({}, {{sum_of(x, largest_word, 6)}})).kind == Kind::too_many_dice);
  CHECK(fault_of(s.entry({}, {{endless}}), limits).kind == Kind::too_many_dice);
  CHECK(fault_of(s.entry({}, {{pool_of(p, 51, 6)}, {JoinPools{p, p, p}}}), limits).kind == Kind::too_many_dice);
  CHECK(fault_of(s.entry({}, {{sum_of(x, 2, -1)}})).kind == Kind::overflow);
  CHECK(fault_of(s.entry({}, {{piled}})).kind == Kind::overflow);
  CHECK(fault_of(s.entry({}, {{pool_of(p, 1, 0)}})).kind == Kind::outside_list);
}

}  // namespace
}  // namespace drillbook::tests
