// Races the JIT against the same fights written by hand.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bench/contest.h"
#include "bench/gauges.h"
#include "bench/hand_written.h"
#include "bench/part.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

constexpr int timed_fight_runs = 5;
/// So that the JIT's runs are not too short to time.
constexpr std::uint64_t jit_trials_for_each = 10;
constexpr double target_over_idiomatic = 25;
constexpr double least_over_idiomatic = 15;
constexpr double target_over_tuned = 8;
constexpr unsigned lanes_of_avx2 = 8;

struct Fight {
  std::string title;
  std::string rules;
  std::string query;
  HandWritten by_hand;
};

/// Millions of trials a second.
struct Rates {
  double idiomatic = 0;
  double tuned = 0;
  double jit = 0;
  double avx2 = 0;  // The JIT, kept from using wider vectors.
};

std::vector<Fight> fights() {
  std::vector<Fight> all;
  const std::string skirmish = DRILLBOOK_SHARED_DIR "/examples/skirmish.drill";
  if (std::filesystem::exists(skirmish)) {
    all = {
        {"skirmish: militia", skirmish, "fight(regulars, militia(cover: defended))", regulars_attack_militia_in_cover},
        {"skirmish: dragoons", skirmish, "fight(regulars(elite), dragoons)", elite_regulars_attack_dragoons}};
  } else {
    fmt::print("Skipped the skirmish fights: there is no {}\n", skirmish);
  }
  all.push_back({"ACWarmaster: charge", "acwarmaster",
                 "charge(union.infantry_1500(elite), confederate.infantry_2000).winner", elite_brigade_charges});
  all.push_back({"V&F: assault", "valour_and_fortitude",
                 "assault(union.veteran_infantry, union.seasoned_infantry(entrenchments)).winner",
                 veterans_assault_entrenchments});
  return all;
}

/// The sides take turns, so that a busy spell on the machine falls on all alike.
Rates race(const Contest& contest, const std::optional<Contest>& narrow, const HandWritten& by_hand,
           const Settings& settings) {
  const std::uint64_t trials = settings.trials;
  const std::uint64_t jit_trials = jit_trials_for_each * trials;
  Counts idiomatic;
  Counts tuned;
  sample::Samples samples;
  sample::Samples narrow_samples;
  std::vector<double> idiomatic_times;
  std::vector<double> tuned_times;
  std::vector<double> jit_times;
  std::vector<double> narrow_times;
  for (int run = 0; run < (settings.smoke() ? 1 : timed_fight_runs); ++run) {
    idiomatic_times.push_back(cpu_seconds_for([&] { idiomatic = by_hand.idiomatic(trials); }));
    tuned_times.push_back(cpu_seconds_for([&] { tuned = by_hand.tuned(trials); }));
    jit_times.push_back(cpu_seconds_for([&] { samples = contest.sample(jit_trials); }));
    if (narrow) {
      narrow_times.push_back(cpu_seconds_for([&] { narrow_samples = narrow->sample(jit_trials); }));
    }
  }
  if (narrow && narrow_samples.outcomes != samples.outcomes) {
    throw std::runtime_error("AVX2 and AVX-512 give different counts");
  }
  contest.require_fit(idiomatic, trials, "idiomatic C++");
  contest.require_fit(tuned, trials, "tuned C++");
  contest.require_fit(samples, jit_trials);
  const double millions = static_cast<double>(trials) / 1e6;
  return {millions / median(idiomatic_times), millions / median(tuned_times),
          jit_trials_for_each * millions / median(jit_times),
          narrow ? jit_trials_for_each * millions / median(narrow_times) : 0};
}

void judge(const std::string& figure, double ratio, double target) {
  fmt::print("{} is {:.1f}x. The target of {}x is {}.\n", figure, ratio, target, ratio >= target ? "met" : "missed");
}

void race_fights(const Settings& settings) {
  const std::vector<Fight> all = fights();
  std::vector<std::string> peaks;
  peaks.reserve(all.size());
  for (const Fight& fight : all) {
    peaks.push_back(fmt::format("{:.0f}, {:.0f}", peak_memory("sim", fight.rules, fight.query, settings.trials),
                                peak_memory("sim", fight.rules, fight.query, 10 * settings.trials)));
  }

  const bool has_both_widths = jit::widest_lanes() > lanes_of_avx2;
  std::vector<std::string> headings{"Fight",    "Idiomatic", "Tuned",          "JIT", "Over idiomatic", "Over tuned",
                                    "To IR ms", "LLVM ms",   "Peak MB, at 10x"};
  if (has_both_widths) {
    headings.emplace_back("AVX2 only, over idiomatic");
  }
  Figures figures(headings);
  std::vector<double> over_idiomatic;
  std::vector<double> over_tuned;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Contest contest(all[i].rules, all[i].query);
    std::optional<Contest> narrow;
    if (has_both_widths) {
      narrow.emplace(all[i].rules, all[i].query, jit::Options{.most_lanes = lanes_of_avx2});
    }
    const Rates rates = race(contest, narrow, all[i].by_hand, settings);
    over_idiomatic.push_back(rates.jit / rates.idiomatic);
    over_tuned.push_back(rates.jit / rates.tuned);
    std::vector<std::string> row{all[i].title,
                                 fmt::format("{:.1f}", rates.idiomatic),
                                 fmt::format("{:.1f}", rates.tuned),
                                 fmt::format("{:.1f}", rates.jit),
                                 fmt::format("{:.1f}x", over_idiomatic.back()),
                                 fmt::format("{:.1f}x", over_tuned.back()),
                                 milliseconds(contest.front_end),
                                 milliseconds(contest.machine_code),
                                 peaks[i]};
    if (narrow) {
      row.push_back(fmt::format("{:.1f}, {:.1f}x", rates.avx2, rates.avx2 / rates.idiomatic));
    }
    figures.add(row);
  }

  fmt::print("{} a run. Rates are millions of trials in a CPU second, compiling left out.\n\n{}\n",
             report::counted(settings.trials, "trial"), figures.text());
  fmt::print("All three fit the exact odds.\n");
  judge("Over idiomatic C++, the geometric mean", geometric_mean(over_idiomatic), target_over_idiomatic);
  judge("Over idiomatic C++, the least", std::ranges::min(over_idiomatic), least_over_idiomatic);
  judge("Over tuned C++, the geometric mean", geometric_mean(over_tuned), target_over_tuned);
}

const Registration fights_part{{"fights", "Small fights, beside the same in hand-written C++", race_fights}};

}  // namespace
}  // namespace drillbook::bench
