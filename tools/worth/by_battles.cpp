#include "tools/worth/by_battles.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tools/ask/messages.h"
#include "tools/ask/trials.h"
#include "tools/battle/batch.h"
#include "tools/battle/match.h"
#include "tools/report/words.h"

namespace drillbook::worth {
namespace {

constexpr std::uint64_t fewest_runs = 100;
constexpr std::uint64_t longest_run = 10'000;

/// The first game of each run, counting from 0, and then the number of games.
std::vector<std::uint64_t> run_starts(const ask::Method& method) {
  const std::uint64_t games = method.trials.value_or(1);
  const std::uint64_t length = std::clamp<std::uint64_t>(games / fewest_runs, 1, longest_run);
  std::vector<std::uint64_t> starts;
  for (std::uint64_t start = 0; start < games; start += length) {
    starts.push_back(start);
  }
  starts.push_back(games);
  return starts;
}

/// By line-up. Each resample weighs the runs alike for all, which keeps what shared seeds gain.
std::vector<Draws> win_rates(const std::vector<Winnings>& winnings, const ask::Method& method) {
  const std::vector<std::uint64_t> starts = run_starts(method);
  std::vector<Draws> rates(winnings.size());
  std::vector<double> weights(starts.size() - 1, 1);
  Resampler resampler(method.seed);
  for (std::size_t draw = 0; draw < resamples; ++draw) {
    double games = 0;
    for (std::size_t run = 0; run < weights.size(); ++run) {
      games += weights[run] * static_cast<double>(starts[run + 1] - starts[run]);
    }
    for (std::size_t i = 0; i < winnings.size(); ++i) {
      // One drawn game is added, so that the odds are never infinite.
      const double wins = std::inner_product(winnings[i].begin(), winnings[i].end(), weights.begin(), 0.5);
      rates[i].push_back(wins / (games + 1));
    }
    weights = resampler.weights(weights.size());
  }
  return rates;
}

template <class Combine>
Draws combined(Draws one, const Draws& other, const Combine& combine) {
  std::transform(one.begin(), one.end(), other.begin(), one.begin(), combine);
  return one;
}

double log_odds_ratio(double rate, double other) { return std::log(rate / (1 - rate) * (1 - other) / other); }

/// How much log(points) rises with the log of the odds. Empty unless losing the yardstick surely hurts.
Draws slopes_from(const Experiment& experiment, const std::vector<Winnings>& winnings,
                  const std::vector<Draws>& rates) {
  const auto& yardstick = experiment.yardstick;
  if (!yardstick || !yardstick->line_up || winnings[*yardstick->line_up].empty()) {
    return {};
  }
  const double points = yardstick->price.cost.value_or(0) * static_cast<double>(yardstick->price.carrier_count);
  Draws slopes = combined(rates[*yardstick->line_up], rates.front(), log_odds_ratio);
  if (estimate_from(slopes).high >= 0 || points >= experiment.points) {
    return {};
  }
  constexpr double least_change = -1e-2;
  for (double& slope : slopes) {
    slope = std::log1p(-points / experiment.points) / std::min(slope, least_change);
  }
  return slopes;
}

}  // namespace

std::optional<Winnings> play_line_up(Compilation& compilation, const LineUp& line_up, std::size_t side,
                                     const ask::Method& method) {
  auto lowered = compilation.lower(line_up.job, Narration::off);
  if (!lowered) {
    return std::nullopt;
  }
  const battle::Match match = battle::make_match({std::move(*lowered)}, {}, compilation.limits);
  const Legend& legend = match.battle.lowered.legend;
  const std::vector<std::uint64_t> starts = run_starts(method);
  Winnings winnings(starts.size() - 1);
  std::vector<std::optional<Fault>> faults(winnings.size());
  const auto take_run = [&](std::size_t run, const sample::Samples& games) {
    const auto wins = battle::read_games(match, ask::Keep::head, method.seed, games).totals.wins;
    winnings[run] = static_cast<double>(wins[side]) + static_cast<double>(wins[battle::neither_side]) / 2;
    faults[run] = games.fault;
    return !games.fault;
  };
  const auto play_runs = [&](const ask::Rig& rig, const sample::Job& job) {
    const auto run_at = [&](std::size_t run) { return ask::Part{{}, starts[run], starts[run + 1] - starts[run]}; };
    rig.run(job, {winnings.size(), run_at, take_run});
    const auto first = std::find_if(faults.begin(), faults.end(), [](const auto& fault) { return fault.has_value(); });
    return sample::Samples{.fault = first != faults.end() ? *first : std::nullopt};
  };
  const auto [engine, samples, refusal] =
      ask::sample_optimised(match.program, match.limits, method, play_runs, ask::Keep::head);
  if (!refusal.empty()) {
    compilation.diagnostics.report(ask::messages::engine_refused, {}, {refusal});
    return std::nullopt;
  }
  if (samples.fault) {
    Diagnostic& fault = compilation.diagnostics.add(legend.explain(*samples.fault, match.limits));
    fault.text = fmt::format("in a game {}, {}", line_up.change.empty() ? "as written" : line_up.change, fault.text);
    return std::nullopt;
  }
  return winnings;
}

Appraisal appraise_battles(const Battle& battle, const Experiment& experiment, const std::vector<Winnings>& winnings,
                           const ask::Method& method) {
  const std::vector<Draws> rates = win_rates(winnings, method);
  const Draws slopes = slopes_from(experiment, winnings, rates);
  Appraisal appraisal{.is_by_battles = true};
  appraisal.basis.push_back(fmt::format("From {} of {} for each line-up (seed {}). As written, {} scores {:.1f}%.",
                                        report::counted(method.trials.value_or(1), "game"), battle.title, method.seed,
                                        battle.sides[experiment.side], 100 * rates.front().front()));
  if (const auto& yardstick = experiment.yardstick; yardstick && yardstick->line_up) {
    appraisal.basis.push_back(fmt::format(
        "The yardstick: {} ({} of its {} points) it scores {:.1f}%.", experiment.line_ups[*yardstick->line_up].change,
        report::decimal(yardstick->price.cost.value_or(0) * static_cast<double>(yardstick->price.carrier_count)),
        report::decimal(experiment.points), 100 * rates[*yardstick->line_up].front()));
  }
  if (slopes.empty()) {
    appraisal.basis.emplace_back(
        experiment.yardstick ? "That is no sure loss, so nothing is priced. Play more games, or a closer battle."
                             : "The side has no points to spare as a yardstick, so only the win rate is given.");
  } else {
    const Estimate slope = estimate_from(slopes);
    appraisal.rate = {std::exp2(slope.value), std::exp2(slope.low), std::exp2(slope.high)};
  }
  for (const auto& [unmeasured, line_up, is_taken_away] : experiment.trials) {
    Price& price = appraisal.prices.emplace_back(unmeasured);
    if (!line_up || winnings[*line_up].empty() || winnings[*line_up] == winnings.front()) {
      price.verdict = Verdict::unmeasured;
      continue;
    }
    const double sign = is_taken_away ? -1 : 1;
    const double scale = sign * experiment.points / static_cast<double>(price.carrier_count);
    price.effect = estimate_from(
        combined(rates[*line_up], rates.front(), [&](double rate, double usual) { return sign * (rate - usual); }));
    if (!slopes.empty()) {
      price.worth =
          estimate_from(combined(combined(rates[*line_up], rates.front(), log_odds_ratio), slopes,
                                 [&](double change, double slope) { return scale * std::expm1(slope * change); }));
    }
    if (price.verdict != Verdict::yardstick) {
      price.verdict = verdict_on(price.cost, price.worth);
    }
  }
  return appraisal;
}

}  // namespace drillbook::worth
