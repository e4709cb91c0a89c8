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

constexpr const char* rules = "acwarmaster";
constexpr const char* scenario = "meeting_engagement";
constexpr int timed_runs = 3;
constexpr double target_ratio = 5;

battle::Match prepare() {
  Compilation compilation;
  auto loaded = compilation.load_battle(ask::request_for(rules), scenario);
  if (!loaded) {
    throw std::runtime_error(render(compilation.diagnostics.take().at(0), compilation.sources, false));
  }
  return battle::make_match(std::move(*loaded), {Player::doctrine, Player::doctrine}, compilation.limits);
}

/// The median seconds of each, taken turn about.
std::pair<double, double> time_both(const sample::Engine& interpreter, const sample::Engine& jit, std::uint64_t games) {
  const sample::Job job{.trials = games, .threads = 1};
  sample::Samples interpreted;
  sample::Samples compiled;
  std::vector<double> interpreter_times;
  std::vector<double> jit_times;
  for (int run = 0; run < timed_runs; ++run) {
    interpreter_times.push_back(seconds_for([&] { interpreted = run_trials(interpreter, job); }));
    jit_times.push_back(seconds_for([&] { compiled = run_trials(jit, job); }));
  }
  if (compiled.fault || compiled.outcomes != interpreted.outcomes) {
    throw std::runtime_error("the engines did not play the same games to their end");
  }
  return {median(interpreter_times), median(jit_times)};
}

report::Column figure(std::string heading, double number, std::string_view suffix = "") {
  return {.heading = std::move(heading), .cells = {fmt::format("{:.1f}{}", number, suffix)}};
}

}  // namespace

BattleRace::BattleRace(std::uint64_t games)
    : games_(games),
      memory_(peak_memory("battle", rules, scenario, games)),
      memory_at_10_(peak_memory("battle", rules, scenario, 10 * games)) {}

void BattleRace::run() const {
  battle::Match match;
  jit::Compiled compiled;
  const double front_end = seconds_for([&] { match = prepare(); });
  const double machine_code = seconds_for([&] { compiled = jit::compile(match.program, match.limits); });
  if (!compiled.engine) {
    throw std::runtime_error("the JIT refused the battle: " + compiled.refusal);
  }
  const auto [interpreter, jit] =
      time_both(*sample::interpreting_engine(match.program, match.limits), *compiled.engine, games_);

  const auto games = static_cast<double>(games_);
  fmt::print("\n{} of {} {} a run, on one thread. Rates are games a second, compiling left out.\n\n{}\n",
             report::counted(games_, "game"), rules, scenario,
             report::lay_out({figure("Interpreter", games / interpreter), figure("JIT", games / jit),
                              figure("Ratio", interpreter / jit, "x"), figure("To IR ms", 1000 * front_end),
                              figure("LLVM ms", 1000 * machine_code), figure("Peak MB", memory_),
                              figure("at 10x games", memory_at_10_)},
                             false));
  fmt::print("Both engines played the same games. The ratio {} the target of {}x.\n",
             interpreter / jit >= target_ratio ? "reaches" : "misses", target_ratio);
}

}  // namespace drillbook::bench
