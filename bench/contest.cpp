#include "bench/contest.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "bench/failures.h"
#include "bench/gauges.h"
#include "tools/ask/library.h"

namespace drillbook::bench {
namespace {

constexpr double allowed_deviations = 5;

Lowered lower(const std::string& rules, const std::string& query, Compilation& compilation) {
  if (compilation.load(ask::request_for(rules))) {
    if (auto lowered = compilation.lower_query(query, Narration::off)) {
      return std::move(*lowered);
    }
  }
  throw first_error(compilation);
}

}  // namespace

Contest::Contest(const std::string& rules, const std::string& query, const jit::Options& options) : query_(query) {
  front_end = cpu_seconds_for([&] {
    lowered_ = lower(rules, query, compilation_);
    program_ = ask::runnable(lowered_, compilation_.limits);
  });
  machine_code = cpu_seconds_for([&] { compiled_ = jit::compile(program_, compilation_.limits, options); });
  solving = cpu_seconds_for([&] { exact_ = ask::answer(lowered_, compilation_.limits, {ask::Method::Kind::exact}); });
  if (!compiled_.engine || !std::holds_alternative<ask::Odds>(exact_)) {
    throw std::runtime_error("an engine refused " + query);
  }
}

sample::Samples Contest::sample(std::uint64_t trials) const {
  return run_trials(*compiled_.engine, {.trials = trials, .threads = 1});
}

void Contest::require_fit(Counts counts, std::uint64_t trials, const std::string& side) const {
  std::uint64_t accounted_for = 0;
  for (const auto& [value, chance] : std::get<ask::Odds>(exact_).outcomes) {
    const std::uint64_t count = counts[to_text(value)];
    const double expected = chance.probability * static_cast<double>(trials);
    const double deviation = std::sqrt(expected * (1 - chance.probability));
    if (std::abs(static_cast<double>(count) - expected) > allowed_deviations * deviation + 1) {
      throw std::runtime_error(fmt::format("for {}, {} gives {} {} times, and the exact odds about {:.0f}", query_,
                                           side, to_text(value), count, expected));
    }
    accounted_for += count;
  }
  if (accounted_for != trials) {
    throw std::runtime_error(fmt::format("for {}, {} gives an outcome that cannot happen", query_, side));
  }
}

void Contest::require_fit(const sample::Samples& samples, std::uint64_t trials) const {
  Counts counts;
  for (const auto& [words, count] : samples.outcomes) {
    counts[to_text(lowered_.legend.read_outcome(words))] += count;
  }
  require_fit(std::move(counts), trials, "the JIT");
}

}  // namespace drillbook::bench
