// Seeded random draws, each worked out in every way that the exact engine has, and by trying every sequence of faces.
#include <random>

#include "runtime/dice/distribution.h"
#include "runtime/ir/walk.h"
#include "tests/exact/builder.h"

namespace drillbook::testing {
namespace {

class DrawMaker {
 public:
  explicit DrawMaker(unsigned seed) : random_(seed) {}

  Draw make(Builder& builder) {
    builder.program.custom_dice = {{2, 3, 3}, {4, -1, 0}};
    Draw draw{{}, {roll(between(0, 9) == 0 ? between(-1, 0) : between(1, 4), die())}};
    for (Word steps = between(0, 3); steps > 0; --steps) {
      const auto kind = static_cast<Step::Kind>(between(1, 7));
      const bool may_be_unlimited = kind != Step::Kind::explode && kind != Step::Kind::compound;
      const Word amount = may_be_unlimited && between(0, 2) == 0 ? largest_word : between(-1, 3);
      draw.steps.push_back({kind, amount, die(), scoring()});
    }
    for (Word totals = between(1, 3); totals > 0; --totals) {
      draw.totals.push_back({builder.word(), scoring()});
    }
    return draw;
  }

 private:
  Word between(Word low, Word high) { return low + static_cast<Word>(random_() % (high - low + 1)); }
  Word die() { return between(0, 3) == 0 ? between(-2, -1) : between(1, 4); }

  Scoring scoring() {
    const auto kind = static_cast<Scoring::Kind>(between(0, 3));
    switch (kind) {
      case Scoring::Kind::face: return {};
      case Scoring::Kind::listed: return {kind, {between(-1, 2), between(0, 2)}, {between(0, 2), between(3, 4)}};
      default: return {kind, {between(0, 3), between(2, 4)}};
    }
  }

  std::mt19937 random_;
};

std::vector<VariableId> results_of(const Draw& draw) {
  std::vector<VariableId> results;
  results.reserve(draw.totals.size());
  for (const Total& total : draw.totals) {
    results.push_back(total.to);
  }
  return results;
}

/// One step to a draw, as lowering leaves them.
Block unfused(const Draw& draw, VariableId pool) {
  Block block;
  for (const Step& step : draw.steps) {
    block.push_back({Draw{block.empty() ? std::nullopt : std::optional(pool), {step}, pool}});
  }
  block.push_back({Draw{pool, {}, {}, draw.totals}});
  return block;
}

Odds table_of(const Builder& builder, const Draw& draw) {
  Words operands;
  for_each_draw_operand(draw, [&](Operand operand) { operands.push_back(operand.literal()); });
  const auto table = dice::distribution_of<mpq_class>(builder.program, draw, operands, {}, exact::quick_work).value();
  Odds odds;
  auto totals = table.totals.begin();
  for (const mpq_class& probability : table.probabilities) {
    const Words outcome(totals, totals + std::ssize(draw.totals));
    totals += std::ssize(draw.totals);
    REQUIRE((odds.empty() || odds.rbegin()->first < outcome));
    odds[outcome] = probability;
  }
  return odds;
}

TEST_CASE("Any sequence of steps agrees with enumeration") {
  constexpr unsigned seeds = 3'000;
  unsigned compared = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Builder builder;
    const Draw draw = DrawMaker(seed).make(builder);
    Builder stepwise = builder;
    builder.entry(results_of(draw), {{draw}});
    const auto enumerated = exact::enumerate(builder.program, {}, {}, 20'000);
    if (const auto* expected = std::get_if<Odds>(&enumerated)) {
      ++compared;
      REQUIRE(table_of(builder, draw) == *expected);
      REQUIRE(builder.odds() == *expected);
      stepwise.entry(results_of(draw), unfused(draw, stepwise.program.add_variable(Storage::pool)));
      REQUIRE(stepwise.odds() == *expected);
    }
  }
  CHECK(compared > seeds * 3 / 4);
}

}  // namespace
}  // namespace drillbook::testing
