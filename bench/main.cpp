// Races the JIT against the same fights written by hand, and against the interpreter over whole games.
// It fails on wrong counts, and never on a slow run.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <vector>

#include "bench/battle.h"
#include "bench/edit_loop.h"
#include "bench/gauges.h"
#include "bench/grids.h"
#include "bench/measure.h"
#include "bench/scaling.h"
#include "tools/ask/large_stack.h"
#include "tools/cli/arguments.h"
#include "tools/cli/flags.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

constexpr std::uint64_t usual_trials = 2'000'000;
constexpr std::uint64_t most_trials = 1'000'000'000;
constexpr std::uint64_t trials_per_game = 4000;
constexpr std::uint64_t trials_per_scaled_game = 20'000;
constexpr std::uint64_t least_trials_for_scaling = 200'000;
constexpr int timed_edits = 7;
constexpr double target_ratio = 5;

std::vector<Fight> fights() {
  std::vector<Fight> all;
  const std::string skirmish = DRILLBOOK_SHARED_DIR "/examples/skirmish.drill";
  if (std::filesystem::exists(skirmish)) {
    all = {{"skirmish: militia in cover", skirmish, "fight(regulars, militia(cover: defended))",
            regulars_attack_militia_in_cover},
           {"skirmish: dragoons", skirmish, "fight(regulars(elite), dragoons)", elite_regulars_attack_dragoons}};
  } else {
    fmt::print("Skipped the skirmish fights: there is no {}\n", skirmish);
  }
  all.push_back({"acwarmaster: charge", "acwarmaster",
                 "charge(union.infantry_1500(elite), confederate.infantry_2000).winner", elite_brigade_charges});
  return all;
}

std::uint64_t trials_in(const std::vector<std::string>& words) {
  if (words.empty()) {
    return usual_trials;
  }
  if (words.size() != 2 || words[0] != cli::flags::trials.name) {
    throw std::runtime_error("usage: bench/run [--trials N]");
  }
  const cli::Arguments arguments{.given = {{cli::flags::trials.name, {words[1]}}}};
  return *arguments.number(cli::flags::trials, 1, most_trials);
}

void race_fights(std::uint64_t trials) {
  const std::vector<Fight> all = fights();
  report::Column memory{"Peak MB"};
  report::Column memory_at_100{"at 100x trials"};
  for (const Fight& fight : all) {
    memory.cells.push_back(fmt::format("{:.1f}", peak_memory("sim", fight.rules, fight.query, trials)));
    memory_at_100.cells.push_back(fmt::format("{:.1f}", peak_memory("sim", fight.rules, fight.query, 100 * trials)));
  }

  report::Column title{"Fight", false};
  report::Column by_hand{"C++ M/s"};
  report::Column jit{"JIT M/s"};
  report::Column ratio{"Ratio"};
  report::Column front_end{"To IR ms"};
  report::Column machine_code{"LLVM ms"};
  std::size_t on_target = 0;
  const double millions = static_cast<double>(trials) / 1e6;
  for (const Fight& fight : all) {
    const Timings timings = time_fight(fight, trials);
    title.cells.push_back(fight.title);
    by_hand.cells.push_back(fmt::format("{:.2f}", millions / timings.by_hand));
    jit.cells.push_back(fmt::format("{:.2f}", millions / timings.jit));
    ratio.cells.push_back(fmt::format("{:.1f}x", timings.by_hand / timings.jit));
    front_end.cells.push_back(fmt::format("{:.0f}", 1000 * timings.front_end));
    machine_code.cells.push_back(fmt::format("{:.0f}", 1000 * timings.machine_code));
    on_target += timings.by_hand / timings.jit >= target_ratio ? 1 : 0;
  }

  fmt::print("{} a run, on one thread. M/s is millions of trials a second, compiling left out.\n\n{}\n",
             report::counted(trials, "trial"),
             report::lay_out({title, by_hand, jit, ratio, front_end, machine_code, memory, memory_at_100}, false));
  fmt::print("Both sides fit the exact odds. {} of {} reach the target of {}x.\n", on_target, all.size(), target_ratio);
}

void race(std::uint64_t trials) {
  const BattleRace battles(std::max<std::uint64_t>(1, trials / trials_per_game));
  std::optional<ScalingRace> scaling;
  if (trials >= least_trials_for_scaling) {
    scaling.emplace(trials / trials_per_scaled_game);
  }
  race_fights(trials);
  race_grids();
  battles.run();
  race_edit_loop(scaling ? timed_edits : 1);
  if (scaling) {
    scaling->run();
  } else {
    fmt::print("\nSkipped the larger battles: they need {}.\n", report::counted(least_trials_for_scaling, "trial"));
  }
}

}  // namespace
}  // namespace drillbook::bench

int main(int count, char** words) {
  using namespace drillbook;
  try {
    ask::on_large_stack([&] { bench::race(bench::trials_in({words + 1, words + count})); });
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
