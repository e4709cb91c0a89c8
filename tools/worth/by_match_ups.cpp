#include "tools/worth/by_match_ups.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "compiler/check/model.h"
#include "compiler/source/spelling.h"
#include "tools/report/words.h"
#include "tools/worth/going_rate.h"
#include "tools/worth/strength.h"

namespace drillbook::worth {
namespace {

struct Fit {
  std::vector<Strength> strengths;
  GoingRate rate;
  std::vector<double> weights;  // Of each unit's printed price.
};

/// Among more, one price has too little sway to be worth a fit of its own.
constexpr std::size_t most_fitted_apart = 24;

class Appraiser {
 public:
  Appraiser(const check::Model& model, const Field& field, const Scores& scores, std::uint64_t seed)
      : model_(model), field_(field), scores_(scores) {
    std::vector<std::size_t> units(field.units.size());
    std::iota(units.begin(), units.end(), 0);
    distinct_ = without_twins(units);
    const auto strengths = fit_strengths(scores, field.opponents, std::vector<double>(field.opponents.size(), 1));
    const auto rate = fit_going_rate(listings(strengths, std::vector<double>(units.size(), 1)));
    has_rate_ = rate && rate->slope > 0;
    fits_.push_back({strengths, rate.value_or(GoingRate()), std::vector<double>(units.size(), 1)});
    Resampler resampler(seed);
    while (fits_.size() < resamples) {
      auto varied = fit_strengths(scores, field.opponents, resampler.weights(field.opponents.size()), strengths);
      for (std::size_t i = 0; i < varied.size(); ++i) {
        varied[i].logarithm += strengths[i].error * resampler.normal();
      }
      std::vector<double> weights = resampler.weights(units.size());
      const auto varied_rate = fit_going_rate(listings(varied, weights));
      fits_.push_back({std::move(varied), varied_rate.value_or(fits_.front().rate), std::move(weights)});
    }
  }

  /// Leaves out an entrant that only repeats an earlier one for another army.
  std::vector<std::size_t> without_twins(const std::vector<std::size_t>& entrants) const {
    std::vector<std::size_t> kept;
    for (const std::size_t entrant : entrants) {
      if (std::none_of(kept.begin(), kept.end(), [&](std::size_t other) { return are_twins(entrant, other); })) {
        kept.push_back(entrant);
      }
    }
    return kept;
  }

  Price price_unit(std::size_t unit) const {
    Price price{Price::Kind::unit, field_.units[unit].reference, title_of(unit), field_.entrants[unit].points};
    if (!has_fought(scores_[unit])) {
      return price;
    }
    const std::string& kind = field_.kinds[unit];
    price.effect = estimate_from(draws([&](const Fit& fit) { return std::exp(fit.strengths[unit].logarithm); }));
    if (has_rate_) {
      price.worth = estimate_from(draws(
          [&](const Fit& fit) { return rate_without(unit, fit).points_for(kind, fit.strengths[unit].logarithm); }));
    }
    const auto& levels = fits_.front().rate.levels;
    const bool is_alone = has_rate_ && !levels.empty() && !levels.contains(kind);
    price.verdict = is_alone ? Verdict::alone : verdict_on(price.cost, price.worth);
    return price;
  }

  Price price_rule(int id) const {
    const check::Rule& rule = model_.rules[id];
    Price price{rule.can_be_bought ? Price::Kind::option : Price::Kind::rule, rule.name, rule.title};
    std::vector<std::size_t> entrants;
    for (std::size_t i = 0; i < field_.entrants.size(); ++i) {
      if (field_.entrants[i].rule == id) {
        entrants.push_back(i);
      }
    }
    entrants = without_twins(entrants);
    std::vector<std::size_t> measured;
    for (const std::size_t entrant : entrants) {
      const std::size_t unit = field_.entrants[entrant].unit;
      Price& carrier = price.carriers.emplace_back(Price{price.kind, field_.units[unit].reference, title_of(unit)});
      carrier.cost = average_cost({entrant});
      if (has_fought(scores_[unit]) && has_fought(scores_[entrant]) && differ(scores_[entrant], scores_[unit])) {
        measure(carrier, {entrant});
        carrier.verdict = verdict_on(carrier.cost, carrier.worth);
        measured.push_back(entrant);
      }
    }
    price.cost = average_cost(measured.empty() ? entrants : measured);
    if (!measured.empty()) {
      measure(price, measured);
    }
    price.verdict = common_verdict(price);
    return price;
  }

  std::optional<Estimate> rate() const {
    return has_rate_ ? std::optional(estimate_from(draws([](const Fit& fit) { return std::exp2(fit.rate.slope); })))
                     : std::nullopt;
  }

  std::vector<std::string> sentences_on_rate() const {
    const auto doubling = rate();
    if (!doubling) {
      const std::size_t priced = listings(fits_.front().strengths, fits_.front().weights).size();
      return {priced == 0 ? "These units have no points, so only strength is given."
                          : "Points do not rise with strength in these fights, so only strength is given."};
    }
    std::vector<std::string> sentences{
        fmt::format("These rules charge {:.2f} times the points ({:.2f} to {:.2f}) for twice the strength.",
                    doubling->value, doubling->low, doubling->high)};
    const auto& levels = fits_.front().rate.levels;
    if (levels.size() > 1) {
      std::vector<std::string> charges;
      charges.reserve(levels.size());
      for (const auto& [kind, level] : levels) {
        charges.push_back(fmt::format("{:.0f} for {}", std::exp(level), kind));
      }
      sentences.push_back(fmt::format("Units are compared within their {}. Average strength costs {}.",
                                      check::spaced(field_.kind_field), list_in_words(charges, "and")));
    }
    return sentences;
  }

 private:
  template <class Figure>
  Draws draws(const Figure& figure) const {
    Draws all(fits_.size());
    std::transform(fits_.begin(), fits_.end(), all.begin(), figure);
    return all;
  }

  static bool differ(const std::vector<Score>& one, const std::vector<Score>& other) {
    constexpr double rounding = 1e-9;
    return !std::equal(one.begin(), one.end(), other.begin(), [](const Score& left, const Score& right) {
      return std::abs(left.gained - right.gained) + std::abs(left.conceded - right.conceded) < rounding;
    });
  }

  bool are_twins(std::size_t one, std::size_t other) const {
    const Entrant& left = field_.entrants[one];
    const Entrant& right = field_.entrants[other];
    return field_.units[left.unit].id == field_.units[right.unit].id && left.points == right.points &&
           field_.units[left.unit].title == field_.units[right.unit].title && !differ(scores_[one], scores_[other]);
  }

  /// With its army, if a different unit has the same title.
  std::string title_of(std::size_t place) const {
    const inventory::Unit& unit = field_.units[place];
    const bool is_shared = std::any_of(distinct_.begin(), distinct_.end(), [&](std::size_t other) {
      return field_.units[other].title == unit.title && !are_twins(place, other);
    });
    return is_shared ? fmt::format("{} ({})", unit.title, unit.reference) : unit.title;
  }

  /// A unit is judged by the prices of the others, if its kind has enough of them.
  GoingRate rate_without(std::size_t unit, const Fit& fit) const {
    if (distinct_.size() > most_fitted_apart) {
      return fit.rate;
    }
    std::vector<double> weights = fit.weights;
    for (const std::size_t other : distinct_) {
      if (field_.units[other].id == field_.units[unit].id && are_twins(unit, other)) {
        weights[other] = 0;
      }
    }
    // A line fits a very few prices too well to say how far it can be trusted.
    constexpr std::size_t fewest_other_prices = 4;
    const std::vector<Listing> others = listings(fit.strengths, weights);
    const auto rate = others.size() < fewest_other_prices ? std::nullopt : fit_going_rate(others);
    return rate && rate->slope > 0 && rate->levels.contains(field_.kinds[unit]) ? *rate : fit.rate;
  }

  std::vector<Listing> listings(const std::vector<Strength>& strengths, const std::vector<double>& weights) const {
    std::vector<Listing> all;
    for (const std::size_t unit : distinct_) {
      if (const double points = field_.entrants[unit].points.value_or(0);
          points > 0 && weights[unit] > 0 && has_fought(scores_[unit])) {
        all.push_back({field_.kinds[unit], strengths[unit].logarithm, std::log(points), weights[unit]});
      }
    }
    return all;
  }

  /// None for a rule that comes with the unit, and has no price of its own.
  std::optional<double> average_cost(const std::vector<std::size_t>& entrants) const {
    double total = 0;
    for (const std::size_t place : entrants) {
      const Entrant& entrant = field_.entrants[place];
      const auto& printed = field_.entrants[entrant.unit].points;
      if (!printed || !entrant.points || !entrant.rule || !model_.rules[*entrant.rule].can_be_bought) {
        return std::nullopt;
      }
      const double cost = entrant.lacks_rule ? *printed - *entrant.points : *entrant.points - *printed;
      if (entrant.lacks_rule && cost == 0) {
        return std::nullopt;
      }
      total += cost;
    }
    return entrants.empty() ? std::nullopt : std::optional(total / static_cast<double>(entrants.size()));
  }

  /// A rule is worth what keeps its carrier as good a buy with it as without.
  void measure(Price& price, const std::vector<std::size_t>& entrants) const {
    std::vector<Draws> effects;
    std::vector<Draws> worths;
    for (const std::size_t place : entrants) {
      const Entrant& entrant = field_.entrants[place];
      const double sign = entrant.lacks_rule ? -1 : 1;
      const auto change = [&](const Fit& fit) {
        return fit.strengths[place].logarithm - fit.strengths[entrant.unit].logarithm;
      };
      effects.push_back(draws([&](const Fit& fit) { return std::expm1(sign * change(fit)); }));
      if (const double points = field_.entrants[entrant.unit].points.value_or(0); has_rate_ && points > 0) {
        worths.push_back(
            draws([&](const Fit& fit) { return sign * points * std::expm1(fit.rate.slope * change(fit)); }));
      }
    }
    price.carrier_count = entrants.size();
    price.effect = estimate_from(average_of(effects));
    if (!worths.empty()) {
      price.worth = estimate_from(average_of(worths));
    }
  }

  const check::Model& model_;
  const Field& field_;
  const Scores& scores_;
  std::vector<std::size_t> distinct_;
  bool has_rate_ = false;
  std::vector<Fit> fits_;  // To the scores as they are, and then to each resample.
};

std::string sentence_on_fights(const Field& field, const Scores& scores, const ask::Method& method) {
  std::vector<std::string> names;
  names.reserve(field.fights.size());
  for (const inventory::Fight& fight : field.fights) {
    names.push_back(fight.name);
  }
  const auto fighters = std::count_if(field.opponents.begin(), field.opponents.end(),
                                      [&](std::size_t unit) { return has_fought(scores[unit]); });
  const bool is_sampled = std::any_of(scores.begin(), scores.end(), [](const std::vector<Score>& row) {
    return std::any_of(row.begin(), row.end(), [](const Score& score) { return score.variance > 0; });
  });
  return fmt::format(
      "From {}, in both roles, against {} ({}).", list_in_words(names, "and"),
      report::counted(static_cast<std::uint64_t>(fighters), "opponent"),
      is_sampled ? fmt::format("{} each, seed {}", report::counted(method.trials.value_or(0), "trial"), method.seed)
                 : "exact odds");
}

}  // namespace

Appraisal appraise_match_ups(const check::Model& model, const Wanted& wanted, const Field& field, const Scores& scores,
                             const ask::Method& method) {
  const Appraiser appraiser(model, field, scores, method.seed);
  Appraisal appraisal{.basis = appraiser.sentences_on_rate(), .rate = appraiser.rate()};
  appraisal.basis.insert(appraisal.basis.begin(), sentence_on_fights(field, scores, method));
  if (!field.armies_left_out.empty()) {
    appraisal.basis.push_back(
        fmt::format("Left out: the units of {} (see --army).", list_in_words(field.armies_left_out, "and")));
  }
  std::vector<std::size_t> units(field.units.size());
  std::iota(units.begin(), units.end(), 0);
  std::erase_if(units, [&](std::size_t unit) {
    return std::none_of(wanted.units.begin(), wanted.units.end(),
                        [&](int row) { return model.units[row].name == field.units[unit].reference; });
  });
  for (const std::size_t unit : appraiser.without_twins(units)) {
    appraisal.prices.push_back(appraiser.price_unit(unit));
  }
  for (const int rule : wanted.rules) {
    appraisal.prices.push_back(appraiser.price_rule(rule));
  }
  return appraisal;
}

}  // namespace drillbook::worth
