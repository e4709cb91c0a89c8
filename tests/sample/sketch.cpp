#include "tests/sample/sketch.h"

#include <catch2/catch.hpp>
#include <cmath>

#include "compiler/jit/jit.h"
#include "runtime/ir/verify.h"
#include "tests/sample/same_samples.h"

namespace drillbook::tests {

VariableId Sketch::constant(Words contents) {
  const VariableId variable = list(Lifetime::constant);
  program.variables.back().contents = std::move(contents);
  return variable;
}

FunctionId Sketch::function(std::vector<VariableId> parameters, std::vector<VariableId> results, Block body) {
  program.functions.push_back({"function", std::move(parameters), std::move(results), std::move(body)});
  return static_cast<FunctionId>(program.functions.size() - 1);
}

const Program& Sketch::entry(std::vector<VariableId> results, Block body) {
  program.functions[0].results = std::move(results);
  program.functions[0].body = std::move(body);
  return program;
}

sample::Samples on_both(const Program& program, std::uint64_t trials, const Limits& limits) {
  REQUIRE(verify(program).value_or("").empty());
  const jit::Compiled compiled = jit::compile(program, limits, {.lanes_at_once = trials > 1000});
  REQUIRE(compiled.engine != nullptr);
  sample::Samples interpreted = run_trials(*sample::interpreting_engine(program, limits), {trials, 7, 1});
  require_same(run_trials(*compiled.engine, {trials, 7, 1}), interpreted);
  return interpreted;
}

Words outcome_of(const Program& program, const Limits& limits) {
  // Later trials find storage already there, and so take other paths.
  const sample::Samples samples = on_both(program, 3, limits);
  REQUIRE(samples.outcomes.size() == 1);
  REQUIRE(samples.outcomes[0].count == 3);
  return samples.outcomes[0].outcome;
}

Fault fault_of(const Program& program, const Limits& limits) {
  const sample::Samples samples = on_both(program, 3, limits);
  REQUIRE(samples.faulting_trial == 0U);
  return *samples.fault;
}

void require_fit(const Program& program, const std::map<Words, double>& weights) {
  constexpr std::uint64_t trials = 100'000;
  std::map<Words, double> counts;
  for (const sample::Counted& counted : on_both(program, trials).outcomes) {
    REQUIRE(weights.contains(counted.outcome));
    counts[counted.outcome] = static_cast<double>(counted.count);
  }
  double whole = 0;
  for (const auto& [outcome, weight] : weights) {
    whole += weight;
  }
  for (const auto& [outcome, weight] : weights) {
    const double expected = trials * weight / whole;
    CAPTURE(outcome, expected);
    REQUIRE(std::abs(counts[outcome] - expected) <= 5 * std::sqrt(expected * (1 - weight / whole)) + 1);
  }
}

}  // namespace drillbook::tests
