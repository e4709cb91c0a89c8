#include "bench/battle.h"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "bench/gauges.h"
#include "compiler/jit/jit.h"
#include "runtime/sample/interpreter.h"
#include "tools/ask/library.h"
#include "tools/battle/match.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

constexpr int timed_runs = 3;
constexpr double target_ratio = 5;

report::Column figure(std::string heading, double number, std::string_view suffix = "") {
  return {.heading = std::move(heading), .cells = {fmt::format("{:.1f}{}", number, suffix)}};
}

}  // namespace

battle::Match prepare_battle(const std::string& scenario) {
  Compilation compilation;
  auto loaded = compilation.load_battle(ask::request_for(battle_rules), scenario);
  if (!loaded) {
    throw std::runtime_error(render(compilation.diagnostics.take().at(0), compilation.sources, false));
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
  times.interpreter.push_back(seconds_for([&] { interpreted = run_trials(interpreter, job); }));
  times.jit.push_back(seconds_for([&] { compiled = run_trials(jit, job); }));
  if (compiled.fault || compiled.outcomes != interpreted.outcomes) {
    throw std::runtime_error("the engines did not play the same games to their end");
  }
  return compiled;
}

BattleRace::BattleRace(std::uint64_t games)
    : games_(games),
      memory_(peak_memory("battle", battle_rules, battle_scenario, games)),
      memory_at_10_(peak_memory("battle", battle_rules, battle_scenario, 10 * games)) {}

void BattleRace::run() const {
  battle::Match match;
  std::unique_ptr<sample::Engine> compiled;
  const double front_end = seconds_for([&] { match = prepare_battle(battle_scenario); });
  const double machine_code = seconds_for([&] { compiled = compile_battle(match); });
  const auto interpreting = sample::interpreting_engine(match.program, match.limits);
  BattleTimes times;
  for (int run = 0; run < timed_runs; ++run) {
    play_on_both(*interpreting, *compiled, games_, times);
  }
  const double interpreter = median(times.interpreter);
  const double jit = median(times.jit);

  const auto games = static_cast<double>(games_);
  fmt::print("\n{} of {} {} a run, on one thread. Rates are games a second, compiling left out.\n\n{}\n",
             report::counted(games_, "game"), battle_rules, battle_scenario,
             report::lay_out({figure("Interpreter", games / interpreter), figure("JIT", games / jit),
                              figure("Ratio", interpreter / jit, "x"), figure("To IR ms", 1000 * front_end),
                              figure("LLVM ms", 1000 * machine_code), figure("Peak MB", memory_),
                              figure("at 10x games", memory_at_10_)},
                             false));
  fmt::print("Both engines played the same games. The ratio {} the target of {}x.\n",
             interpreter / jit >= target_ratio ? "reaches" : "misses", target_ratio);
}

}  // namespace drillbook::bench
