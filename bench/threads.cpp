// What a second thread gains, by the clock on the wall.
#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "bench/battle.h"
#include "bench/contest.h"
#include "bench/gauges.h"
#include "bench/part.h"

namespace drillbook::bench {
namespace {

void add_thread_row(Figures& figures, const std::string& title, const sample::Engine& engine, std::uint64_t trials) {
  constexpr int pairs = 5;
  std::vector<double> alone;
  std::vector<double> paired;
  std::vector<double> apart;
  for (int run = 0; run < pairs; ++run) {
    sample::Samples one;
    sample::Samples two;
    alone.push_back(seconds_for([&] { one = run_trials(engine, {.trials = trials, .threads = 1}); }));
    paired.push_back(seconds_for([&] { two = run_trials(engine, {.trials = trials, .threads = 2}); }));
    apart.push_back(seconds_for([&] {
      const auto half = [&] { run_trials(engine, {.trials = trials / 2, .threads = 1}); };
      const std::jthread other(half);
      half();
    }));
    if (one.fault || one.outcomes != two.outcomes) {
      throw std::runtime_error("two threads did not give the counts that one did");
    }
  }
  figures.add({title, milliseconds(median(alone)), milliseconds(median(paired)),
               fmt::format("{:.2f}x", median(alone) / median(paired)),
               fmt::format("{:.2f}x", median(alone) / median(apart))});
}

void race_threads(const Settings& settings) {
  constexpr std::uint64_t charges_per_trial = 100;
  constexpr std::uint64_t trials_per_battle = 1000;
  Figures figures({"Work", "One thread, ms", "Two, ms", "Ratio", "Two separate halves"});
  const Contest charge(battle_rules, "charge(union.infantry_1500(elite), confederate.infantry_2000).winner");
  add_thread_row(figures, "ACWarmaster: a charge", charge.engine(), settings.trials * charges_per_trial);
  if (!settings.smoke()) {
    const battle::Match match = prepare_battle(battle_scenario);
    add_thread_row(figures, "ACWarmaster: battles", *compile_battle(match), settings.trials / trials_per_battle);
  }
  fmt::print(
      "{}\nThe counts are the same. The target is 1.8x. Halves that share nothing show what the cores can give.\n",
      figures.text());
}

const Registration threads_part{{"threads", "Two threads, beside one", race_threads}};

}  // namespace
}  // namespace drillbook::bench
