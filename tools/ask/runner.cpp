#include "tools/ask/runner.h"

#include <utility>

#include "tools/ask/prepare.h"

namespace drillbook::ask {
namespace {

const ir::Program& sound_program(const Lowered& lowered) {
  require_sound(lowered.program);
  return lowered.program;
}

}  // namespace

Runner::Runner(const Lowered& lowered, const Limits& limits, const Watcher& watcher)
    : legend_(lowered.legend),
      limits_(limits),
      expectations_(lowered.program, limits, solver_options(Method::Kind::fractions, limits, watcher)),
      interpreter_(sound_program(lowered), limits_) {}

std::variant<Datum, Failure> Runner::run(const Dice& dice, sample::Listener* listener) {
  sample::RunOptions options = expectations_.run_options();
  options.seed = dice.seed;
  options.script = dice.script;
  options.listener = listener;
  if (before_mean) {
    options.oracle = [this, solve = std::move(options.oracle)](const auto&... inputs) {
      before_mean(inputs...);
      return solve(inputs...);
    };
  }
  const sample::RunResult result = interpreter_.run(options);
  if (result.fault) {
    return Failure{legend_.explain(*result.fault, limits_, lookup()), result.fault};
  }
  return legend_.read_outcome(result.outcome, lookup());
}

}  // namespace drillbook::ask
