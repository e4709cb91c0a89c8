#include "tools/worth/estimate.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace drillbook::worth {

Estimate estimate_from(Draws draws) {
  constexpr std::size_t draws_per_outlier = 40;
  const double value = draws.front();
  std::sort(draws.begin(), draws.end());
  const std::size_t tail = draws.size() / draws_per_outlier;
  return {value, std::min(value, draws[tail]), std::max(value, draws[draws.size() - 1 - tail])};
}

Draws average_of(const std::vector<Draws>& several) {
  Draws average(several.front().size());
  for (const Draws& draws : several) {
    for (std::size_t i = 0; i < draws.size(); ++i) {
      average[i] += draws[i] / static_cast<double>(several.size());
    }
  }
  return average;
}

double Resampler::exponential() {
  constexpr int bits = 52;
  return -std::log(std::ldexp(static_cast<double>(generator_() >> (64 - bits)) + 0.5, -bits));
}

std::vector<double> Resampler::weights(std::size_t count) {
  std::vector<double> weights(count);
  std::generate(weights.begin(), weights.end(), [&] { return exponential(); });
  return weights;
}

double Resampler::normal() {
  const double radius = std::sqrt(2 * exponential());
  return radius * std::cos(2 * std::numbers::pi * std::exp(-exponential()));
}

}  // namespace drillbook::worth
