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

  /// Beyond the rounding of doubles.
  bool is_any() const { return distance > 1e-12; }
};

Movement movement_between(const ask::Odds& before, const ask::Odds& after);

}  // namespace drillbook::diff
