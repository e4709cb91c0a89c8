// Random work on small pools, which vector lanes must roll just as the interpreter does.
#include <catch2/catch.hpp>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/ir/verify.h"
#include "runtime/sample/stream.h"
#include "tests/sample/same_samples.h"
#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

/// Two pools are changed in a loop, so that they also pass through a queue. The outcome has all their dice.
Program pool_shuffle(std::uint64_t seed) {
  sample::Stream stream = sample::Stream::of_trial(seed, 0);
  const auto one_of = [&]<class Item>(const std::vector<Item>& items) { return items[stream.below(items.size())]; };
  Sketch s;
  const std::vector pools{s.pool(), s.pool()};
  const VariableId few = s.word();
  const VariableId total = s.word();
  const VariableId sum = s.word();
  const std::vector<Operand> amounts{few, few, 1, 2, 3};
  const std::vector<Scoring> scorings{
      {}, at_least(4), within(few, 3), {Scoring::Kind::outside, {2, few}}, {Scoring::Kind::listed, {2, few}, {1, 4}}};
  Block body{{sum_of(few, 1, 5)}, {Compute{few, Operator::subtract, few, 2}}};
  for (const StepKind kind : {StepKind::reroll, one_of(std::vector{StepKind::drop, StepKind::chain}),
                              one_of(std::vector{StepKind::highest, StepKind::lowest})}) {
    const bool chains = kind == StepKind::chain;
    const bool keeps = kind == StepKind::highest || kind == StepKind::lowest;
    const Step step{kind, chains ? 0 : one_of(amounts), chains ? 6 : 0,
                    keeps ? Scoring{} : scorings[1 + stream.below(3)]};
    body.push_back({Draw{one_of(pools), {step}, one_of(pools), {{total, one_of(scorings)}}}});
    body.push_back({Compute{sum, Operator::add, sum, total}});
  }
  body.push_back(one_of(std::vector<Instruction>{
      {JoinPools{pools[0], pools[0], pools[1]}}, {Copy{pools[1], pools[0]}}, {pool_of(pools[1], few, 6)}}));
  const VariableId first = s.list();
  const VariableId second = s.list();
  return s.entry({first, second, sum}, {{Copy{sum, 0}},
                                        {pool_of(pools[0], 3, 6)},
                                        {pool_of(pools[1], 2, seed % 4 == 0 ? 8 : 6)},
                                        {Count{s.label(), s.word(), 1, 2, std::move(body)}},
                                        {SortPool{first, pools[0]}},
                                        {SortPool{second, pools[1]}}});
}

TEST_CASE("Lanes agree on small pools") {
  constexpr std::uint64_t programs = 12;
  std::uint64_t mostly_in_lanes = 0;
  for (std::uint64_t seed = 1; seed <= programs; ++seed) {
    const Program program = pool_shuffle(seed);
    CAPTURE(seed);
    REQUIRE_THAT(verify(program).value_or(""), Catch::Equals(""));
    const sample::Job job{.trials = 2000, .seed = seed, .threads = 1};
    const sample::Samples expected = run_trials(*sample::interpreting_engine(program, {}), job);
    for (const unsigned width : lane_widths()) {
      CAPTURE(width);
      const jit::Compiled compiled = jit::compile(program, {}, {.most_lanes = width, .lanes_at_once = true});
      require_same(run_trials(*compiled.engine, job), expected);
      mostly_in_lanes += compiled.engine->trials_in_lanes() > job.trials / 2 ? 1 : 0;
    }
  }
  CHECK(mostly_in_lanes >= programs * lane_widths().size() * 2 / 3);
}

}  // namespace
}  // namespace drillbook::tests
