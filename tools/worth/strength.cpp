#include "tools/worth/strength.h"

#include <algorithm>
#include <cmath>

namespace drillbook::worth {
namespace {

/// Each side is granted this share of the stakes, so that a unit that never scores still has a finite strength.
constexpr double consolation = 0.0005;
constexpr int most_steps = 100;
constexpr double settled = 1e-4;

bool is_contested(const Score& score) { return score.gained + score.conceded > 0; }

/// Newton's method, for the strength at which the entrant is expected to gain just what it did.
Strength strength_against(const std::vector<Score>& scores, const std::vector<double>& rivals,
                          const std::vector<double>& weights, Strength strength) {
  for (int i = 0; i < most_steps; ++i) {
    double surplus = 0;
    double information = 0;
    double variance = 0;
    for (std::size_t rival = 0; rival < rivals.size(); ++rival) {
      const Score& score = scores[rival];
      const double weight = weights[rival];
      const double stakes = score.gained + score.conceded;
      const double share = 1 / (1 + std::exp(rivals[rival] - strength.logarithm));
      surplus += weight * (score.gained + consolation * (score.conceded - score.gained) - stakes * share);
      information += weight * stakes * share * (1 - share);
      variance += weight * weight * score.variance;
    }
    if (information <= 0) {
      return {};
    }
    const double step = std::clamp(surplus / information, -1.0, 1.0);
    strength = {strength.logarithm + step, std::sqrt(variance) / information};
    if (std::abs(step) < settled) {
      break;
    }
  }
  return strength;
}

}  // namespace

bool has_fought(const std::vector<Score>& scores) { return std::any_of(scores.begin(), scores.end(), is_contested); }

std::vector<Strength> fit_strengths(const Scores& scores, const std::vector<std::size_t>& opponents,
                                    const std::vector<double>& weights, std::vector<Strength> guess) {
  guess.resize(scores.size());
  std::vector<double> rivals;
  std::vector<std::size_t> fighters;
  for (const std::size_t opponent : opponents) {
    if (has_fought(scores[opponent])) {
      fighters.push_back(rivals.size());
    }
    rivals.push_back(guess[opponent].logarithm);
  }
  double movement = settled;
  for (int round = 0; round < most_steps && movement >= settled; ++round) {
    const std::vector<double> before = rivals;
    double sum = 0;
    for (const std::size_t i : fighters) {
      rivals[i] = strength_against(scores[opponents[i]], rivals, weights, {rivals[i]}).logarithm;
      sum += rivals[i];
    }
    movement = 0;
    for (const std::size_t i : fighters) {
      rivals[i] -= sum / static_cast<double>(fighters.size());
      movement = std::max(movement, std::abs(rivals[i] - before[i]));
    }
  }
  for (std::size_t entrant = 0; entrant < scores.size(); ++entrant) {
    guess[entrant] = strength_against(scores[entrant], rivals, weights, guess[entrant]);
  }
  return guess;
}

}  // namespace drillbook::worth
