// Figures with 95% intervals, from the Bayesian bootstrap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace drillbook::worth {

inline constexpr std::size_t resamples = 400;

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// One figure: first from the data as it is, and then from each resample.
using Draws = std::vector<double>;

Estimate estimate_from(Draws draws);

/// Figure by figure. There must be at least one.
Draws average_of(const std::vector<Draws>& several);

/// The standard distributions differ between libraries, so these are made from the raw generator.
class Resampler {
 public:
  explicit Resampler(std::uint64_t seed) : generator_(seed) {}

  /// Each is positive, so that no resample lacks an item altogether.
  std::vector<double> weights(std::size_t count);
  double normal();

 private:
  double exponential();

  std::mt19937_64 generator_;
};

}  // namespace drillbook::worth
