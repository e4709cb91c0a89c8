#include "bench/battle.h"

#include <stdexcept>
#include <utility>

#include "bench/failures.h"
#include "bench/gauges.h"
#include "compiler/jit/jit.h"
#include "tools/ask/library.h"
#include "tools/battle/match.h"

namespace drillbook::bench {

battle::Match prepare_battle(const std::string& scenario) {
  Compilation compilation;
  auto loaded = compilation.load_battle(ask::request_for(battle_rules), scenario);
  if (!loaded) {
    throw first_error(compilation);
  }
  return battle::make_match(std::move(*loaded), {}, compilation.limits);
}

std::unique_ptr<sample::Engine> compile_battle(const battle::Match& match) {
  jit::Compiled compiled = jit::compile(match.program, match.limits);
  if (!compiled.engine) {
    throw std::runtime_error("the JIT refused the battle: " + compiled.refusal);
  }
  return std::move(compiled.engine);
}

sample::Samples play_on_both(const sample::Engine& interpreter, const sample::Engine& jit, std::uint64_t games,
                             BattleTimes& times) {
  const sample::Job job{.trials = games, .threads = 1};
  sample::Samples interpreted;
  sample::Samples compiled;
  times.interpreter.push_back(cpu_seconds_for([&] { interpreted = run_trials(interpreter, job); }));
  times.jit.push_back(cpu_seconds_for([&] { compiled = run_trials(jit, job); }));
  if (compiled.fault || compiled.outcomes != interpreted.outcomes) {
    throw std::runtime_error("the engines did not play the same games to their end");
  }
  return compiled;
}

}  // namespace drillbook::bench
