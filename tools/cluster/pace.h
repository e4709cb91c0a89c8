// How many trials to give a rank at a time. The clock decides only this, which no result depends on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace drillbook::cluster {

class Pace {
 public:
  /// Lots shrink towards the end, so that the ranks finish together.
  std::uint64_t next(double trials_left, std::size_t ranks) const {
    const double fair = ranks == 1 ? trials_ : trials_left / static_cast<double>(2 * ranks);
    return static_cast<std::uint64_t>(std::max(1.0, std::clamp(fair, trials_ / greatest_shrinking, trials_)));
  }

  void learn(std::uint64_t trials, double seconds) {
    // A lot has a fixed cost too, as for dice tables, and must be long enough to repay it.
    shortest_ = std::min(shortest_, seconds);
    const double wanted = std::max(usual_seconds, fixed_costs_in_a_lot * shortest_);
    trials_ = std::min(most_trials, static_cast<double>(trials) * std::min(greatest_growth, wanted / seconds));
  }

 private:
  static constexpr double usual_seconds = 0.2;
  static constexpr double fixed_costs_in_a_lot = 8;
  static constexpr double greatest_growth = 8;
  static constexpr double greatest_shrinking = 16;
  static constexpr double most_trials = 1e15;

  double trials_ = 1;
  double shortest_ = std::numeric_limits<double>::infinity();
};

}  // namespace drillbook::cluster
