#include "tools/diff/movement.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

namespace drillbook::diff {
namespace {

/// The chance of calling a move real when the two samples are of one distribution.
constexpr double false_alarms = 0.05;
/// Moves that differ by less than this are a tie.
constexpr double rounding = 1e-12;

using Sides = std::array<const ask::Odds*, 2>;
using Chances = std::map<std::string, std::array<double, 2>>;

/// By spelling, since an enum's members may have been renumbered.
Chances chances_of(const Sides& sides) {
  Chances chances;
  for (const std::size_t side : {0U, 1U}) {
    for (const ask::Outcome& outcome : sides[side]->outcomes) {
      chances[to_text(outcome.value)][side] += outcome.chance.probability;
    }
  }
  return chances;
}

double variation_of(const Chances& chances) {
  double total = 0;
  for (const auto& [value, chance] : chances) {
    total += std::abs(chance[1] - chance[0]);
  }
  return total / 2;
}

/// The fields that both sides' records have, each as a pair of odds.
std::vector<std::pair<std::string, std::array<ask::Odds, 2>>> shared_fields(const Sides& sides) {
  std::vector<std::pair<std::string, std::array<ask::Odds, 2>>> fields;
  const std::vector<std::string>& old_names = sides[0]->outcomes.back().value.names;
  const std::vector<std::string>& new_names = sides[1]->outcomes.back().value.names;
  for (std::size_t field = 0; field < new_names.size(); ++field) {
    if (const auto old = std::find(old_names.begin(), old_names.end(), new_names[field]); old != old_names.end()) {
      const auto old_field = static_cast<std::size_t>(old - old_names.begin());
      fields.push_back({*old, {ask::field_odds(*sides[0], old_field), ask::field_odds(*sides[1], field)}});
    }
  }
  return fields;
}

Headline headline_of(const Sides& sides) {
  const auto fields = shared_fields(sides);
  if (!fields.empty()) {
    const auto variation = [](const auto& field) {
      return variation_of(chances_of({&field.second[0], &field.second[1]}));
    };
    const auto& [name, odds] = *std::max_element(fields.begin(), fields.end(), [&](const auto& one, const auto& other) {
      return variation(one) + rounding < variation(other);
    });
    Headline headline = headline_of({&odds[0], &odds[1]});
    headline.label = name + ": " + headline.label;
    return headline;
  }
  const Chances chances = chances_of(sides);
  const auto old_mean = ask::mean_of(*sides[0]);
  const auto new_mean = ask::mean_of(*sides[1]);
  if (old_mean && new_mean &&
      (std::abs(old_mean->value - new_mean->value) > rounding || variation_of(chances) <= rounding)) {
    return {"mean", false, old_mean->value, new_mean->value};
  }
  const auto is_truth = [](const ask::Odds* odds) { return odds->outcomes.front().value.kind == Datum::Kind::truth; };
  if (is_truth(sides[0]) && is_truth(sides[1])) {
    const auto yes = chances.find("true");
    return yes == chances.end() ? Headline{"true", true} : Headline{"true", true, yes->second[0], yes->second[1]};
  }
  // Of outcomes that moved alike, the one that is now likeliest.
  const auto& [value, chance] =
      *std::max_element(chances.begin(), chances.end(), [](const auto& one, const auto& other) {
        const double lead = std::abs(other.second[1] - other.second[0]) - std::abs(one.second[1] - one.second[0]);
        return std::abs(lead) > rounding ? lead > 0 : one.second[1] < other.second[1];
      });
  return {value, true, chance[0], chance[1]};
}

/// How often chance alone would open such a gap between independent samples. Samples that share a seed usually lie
/// closer than that, so this errs towards calling a move noise.
double surprise_of_gap(double gap, double variance) {
  return gap <= 0 ? 1 : variance <= 0 ? 0 : std::erfc(gap / std::sqrt(2 * variance));
}

double surprise_of_chances(double before, double after, double per_trial) {
  const double pooled = (before + after) / 2;
  return surprise_of_gap(std::abs(after - before) - per_trial / 2, pooled * (1 - pooled) * per_trial);
}

double surprise_of_means(const ask::Mean& before, const ask::Mean& after) {
  return surprise_of_gap(std::abs(after.value - before.value),
                         std::pow(std::hypot(before.margin, after.margin) / ask::z_95, 2));
}

/// One for each outcome and one for the mean, and the same for each field.
void add_surprises(const Sides& sides, double per_trial, std::vector<double>& surprises) {
  for (const auto& [value, chance] : chances_of(sides)) {
    surprises.push_back(surprise_of_chances(chance[0], chance[1], per_trial));
  }
  const auto old_mean = ask::mean_of(*sides[0]);
  const auto new_mean = ask::mean_of(*sides[1]);
  if (old_mean && new_mean && old_mean->margin + new_mean->margin > 0) {
    surprises.push_back(surprise_of_means(*old_mean, *new_mean));
  }
  for (const auto& [name, odds] : shared_fields(sides)) {
    add_surprises({&odds[0], &odds[1]}, per_trial, surprises);
  }
}

}  // namespace

bool Movement::is_noise(double chance_before, double chance_after) const {
  return is_within_noise || surprise_of_chances(chance_before, chance_after, per_trial) > noise_level;
}

bool Movement::is_noise(const ask::Mean& before, const ask::Mean& after) const {
  return is_within_noise || surprise_of_means(before, after) > noise_level;
}

Movement movement_between(const ask::Odds& before, const ask::Odds& after) {
  const Sides sides{&before, &after};
  Movement movement{variation_of(chances_of(sides)), false, headline_of(sides)};
  for (const ask::Odds* odds : sides) {
    movement.per_trial += odds->sampling ? 1 / static_cast<double>(odds->sampling->trials) : 0;
  }
  if (movement.is_any() && movement.per_trial > 0) {
    std::vector<double> surprises;
    add_surprises(sides, movement.per_trial, surprises);
    movement.noise_level = false_alarms / static_cast<double>(surprises.size());
    movement.is_within_noise = *std::min_element(surprises.begin(), surprises.end()) > movement.noise_level;
  }
  return movement;
}

}  // namespace drillbook::diff
