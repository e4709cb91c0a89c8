// Bradley-Terry strengths: a unit that is twice as strong as its opponent gains twice as much as it concedes.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/worth/match_ups.h"

namespace drillbook::worth {

struct Strength {
  double logarithm = 0;  // The opponents average 0.
  double error = 0;      // Its standard error, from sampling alone.
};

bool has_fought(const std::vector<Score>& scores);

/// For each entrant. `opponents` gives their places among the entrants, and `weights` how much each counts.
/// The search starts from `guess`, if that is not empty.
std::vector<Strength> fit_strengths(const Scores& scores, const std::vector<std::size_t>& opponents,
                                    const std::vector<double>& weights, std::vector<Strength> guess = {});

}  // namespace drillbook::worth
