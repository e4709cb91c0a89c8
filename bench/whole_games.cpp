// Races the JIT against the interpreter over whole games.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bench/battle.h"
#include "bench/gauges.h"
#include "bench/part.h"
#include "runtime/sample/interpreter.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

constexpr int timed_runs = 3;
constexpr double target_ratio = 10;
constexpr std::uint64_t trials_per_game = 4000;

report::Column figure(std::string heading, double number, std::string_view suffix = "") {
  return {.heading = std::move(heading), .cells = {fmt::format("{:.1f}{}", number, suffix)}};
}

void race_battles(const Settings& settings) {
  const std::uint64_t played = std::max<std::uint64_t>(1, settings.trials / trials_per_game);
  // Each measure of memory compiles the battle again, which is most of a short run's time.
  std::vector<report::Column> memory;
  if (!settings.smoke()) {
    memory = {figure("Peak MB", peak_memory("battle", battle_rules, battle_scenario, played)),
              figure("at 10x games", peak_memory("battle", battle_rules, battle_scenario, 10 * played))};
  }
  battle::Match match;
  std::unique_ptr<sample::Engine> compiled;
  const double front_end = cpu_seconds_for([&] { match = prepare_battle(battle_scenario); });
  const double machine_code = cpu_seconds_for([&] { compiled = compile_battle(match); });
  const auto interpreting = sample::interpreting_engine(match.program, match.limits);
  BattleTimes times;
  for (int run = 0; run < (settings.smoke() ? 1 : timed_runs); ++run) {
    play_on_both(*interpreting, *compiled, played, times);
  }
  const double interpreter = median(times.interpreter);
  const double jit = median(times.jit);

  const auto games = static_cast<double>(played);
  std::vector columns{figure("Interpreter", games / interpreter), figure("JIT", games / jit),
                      figure("Ratio", interpreter / jit, "x"), figure("To IR ms", 1000 * front_end),
                      figure("LLVM ms", 1000 * machine_code)};
  columns.insert(columns.end(), memory.begin(), memory.end());
  fmt::print("{} of {} {} a run, on one thread. Rates are games in a CPU second, compiling left out.\n\n{}\n",
             report::counted(played, "game"), battle_rules, battle_scenario, report::lay_out(columns, false));
  fmt::print("Both engines played the same games. The ratio {} the target of {}x.\n",
             interpreter / jit >= target_ratio ? "reaches" : "misses", target_ratio);
}

const Registration battles_part{{"battles", "Whole battles on the JIT, beside the interpreter", race_battles}};

}  // namespace
}  // namespace drillbook::bench
