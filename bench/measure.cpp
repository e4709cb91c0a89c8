#include "bench/measure.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>
#include <vector>

#include "bench/gauges.h"
#include "compiler/driver/compilation.h"
#include "compiler/jit/jit.h"
#include "tools/ask/answer.h"
#include "tools/ask/library.h"

namespace drillbook::bench {
namespace {

constexpr int timed_runs = 5;
constexpr double allowed_deviations = 5;

Lowered lower(const Fight& fight, Compilation& compilation) {
  if (compilation.load(ask::request_for(fight.rules))) {
    if (auto lowered = compilation.lower_query(fight.query, Narration::off)) {
      return std::move(*lowered);
    }
  }
  throw std::runtime_error(render(compilation.diagnostics.take().at(0), compilation.sources, false));
}

Counts named_counts(const sample::Samples& samples, const Legend& legend) {
  Counts counts;
  for (const auto& [words, count] : samples.outcomes) {
    counts[to_text(legend.read_outcome(words))] += count;
  }
  return counts;
}

void require_fit(Counts counts, std::uint64_t trials, const ask::Odds& exact, const std::string& side) {
  std::uint64_t accounted_for = 0;
  for (const auto& [value, chance] : exact.outcomes) {
    const std::uint64_t count = counts[to_text(value)];
    const double expected = chance.probability * static_cast<double>(trials);
    const double deviation = std::sqrt(expected * (1 - chance.probability));
    if (std::abs(static_cast<double>(count) - expected) > allowed_deviations * deviation + 1) {
      throw std::runtime_error(
          fmt::format("{} gives {} {} times, and the exact odds about {:.0f}", side, to_text(value), count, expected));
    }
    accounted_for += count;
  }
  if (accounted_for != trials) {
    throw std::runtime_error(side + " gives an outcome that cannot happen");
  }
}

}  // namespace

Timings time_fight(const Fight& fight, std::uint64_t trials) {
  Timings timings;
  Compilation compilation;
  Lowered lowered;
  ir::Program program;
  timings.front_end = seconds_for([&] {
    lowered = lower(fight, compilation);
    program = ask::runnable(lowered, compilation.limits);
  });
  jit::Compiled compiled;
  timings.machine_code = seconds_for([&] { compiled = jit::compile(program, compilation.limits); });
  const ask::Answer exact = ask::answer(lowered, compilation.limits, {ask::Method::Kind::exact});
  if (!compiled.engine || !std::holds_alternative<ask::Odds>(exact)) {
    throw std::runtime_error("an engine refused " + fight.query);
  }

  Counts by_hand;
  sample::Samples samples;
  std::vector<double> hand_times;
  std::vector<double> jit_times;
  for (int run = 0; run < timed_runs; ++run) {
    hand_times.push_back(seconds_for([&] { by_hand = fight.by_hand(trials); }));
    jit_times.push_back(seconds_for([&] { samples = run_trials(*compiled.engine, {.trials = trials, .threads = 1}); }));
  }
  require_fit(by_hand, trials, std::get<ask::Odds>(exact), "the hand-written fight");
  require_fit(named_counts(samples, lowered.legend), trials, std::get<ask::Odds>(exact), "the JIT");
  timings.by_hand = median(hand_times);
  timings.jit = median(jit_times);
  return timings;
}

}  // namespace drillbook::bench
