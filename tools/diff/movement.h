// How far one distribution lies from another.
#pragma once

#include <string>

#include "tools/ask/odds.h"

namespace drillbook::diff {

/// The one figure that best shows a move: a mean, or else the chance of the outcome that moved most.
struct Headline {
  std::string label;  // Such as "mean", "attacker_wins" or "hits: mean".
  bool is_chance = false;
  double before = 0;
  double after = 0;
};

struct Movement {
  double distance = 0;  // Total variation: the most by which the chance of any set of outcomes moved.
  bool is_within_noise = false;
  Headline headline;
  double per_trial = 0;    // The sum of 1 / trials over the sides that were sampled.
  double noise_level = 1;  // A gap is noise if chance alone would open it more often than this.

  /// Beyond the rounding of doubles.
  bool is_any() const { return distance > 1e-12; }

  /// One figure of the two sides, by the test that judged the whole. If the whole is noise, so is every figure.
  bool is_noise(double chance_before, double chance_after) const;
  bool is_noise(const ask::Mean& before, const ask::Mean& after) const;
};

Movement movement_between(const ask::Odds& before, const ask::Odds& after);

}  // namespace drillbook::diff
