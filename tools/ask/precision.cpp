#include "tools/ask/precision.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace drillbook::ask {
namespace {

constexpr std::uint64_t first_round = 1000;
constexpr double greatest_growth = 16;
/// Aiming a little beyond the estimate spares a string of short rounds.
constexpr double overshoot = 1.05;

std::uint64_t next_total(std::uint64_t so_far, double excess, std::uint64_t most) {
  const double wanted = static_cast<double>(so_far) * std::min(greatest_growth, overshoot * excess * excess);
  return wanted >= static_cast<double>(most) ? most : static_cast<std::uint64_t>(std::ceil(wanted));
}

void add_round(sample::Samples& all, const sample::Samples& round) {
  sample::Tally tally;
  for (const sample::Samples* part : {&std::as_const(all), &round}) {
    for (const auto& [outcome, count] : part->outcomes) {
      tally.add(outcome, count);
    }
  }
  all = {tally.take_sorted(), all.trials + round.trials, round.fault, round.faulting_trial};
}

}  // namespace

std::uint64_t trials_for_margin(double margin) {
  return static_cast<std::uint64_t>(std::ceil(z_95 * z_95 / (4 * margin * margin)));
}

double margin_of(const Chance& chance, std::uint64_t trials) {
  const auto [low, high] = confidence(chance.count, trials);
  return std::max(high - chance.probability, chance.probability - low);
}

double widest_margin(const Odds& odds) {
  double widest = 0;
  for (const Outcome& outcome : odds.outcomes) {
    widest = std::max(widest, margin_of(outcome.chance, odds.sampling->trials));
  }
  const Datum& last = odds.outcomes.back().value;
  for (std::size_t field = 0; last.kind == Datum::Kind::record && field < last.items.size(); ++field) {
    widest = std::max(widest, widest_margin(field_odds(odds, field)));
  }
  return widest;
}

sample::Samples sample_within(double margin, const Rig& rig, const sample::Job& job,
                              const std::function<double(const sample::Samples&)>& margin_in) {
  sample::Samples all;
  for (std::uint64_t total = std::min(job.trials, first_round);;) {
    sample::Job round = job;
    round.first_trial += all.trials;
    round.trials = total - all.trials;
    if (job.progress) {
      round.progress = [&](std::uint64_t done) { job.progress(all.trials + done); };
    }
    add_round(all, rig.run(round));
    const double excess = all.fault || total == job.trials ? 0 : margin_in(all) / margin;
    if (excess <= 1) {
      return all;
    }
    total = next_total(total, excess, job.trials);
  }
}

}  // namespace drillbook::ask
