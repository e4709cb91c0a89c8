// Sampling until the margins are narrow enough. A margin is a share: 0.001 is a tenth of a percentage point.
#pragma once

#include <cstdint>
#include <functional>

#include "runtime/sample/sampler.h"
#include "tools/ask/odds.h"
#include "tools/ask/rig.h"

namespace drillbook::ask {

/// Enough for any chance. An even one needs the most.
std::uint64_t trials_for_margin(double margin);

/// From a sampled chance to the further end of its interval.
double margin_of(const Chance& chance, std::uint64_t trials);

/// Of all the chances that are shown: each outcome's, and each field's of a record.
double widest_margin(const Odds& odds);

/// Takes the job's trials in rounds, and stops early once `margin_in` them is small enough. The rounds depend only on
/// the counts, so the result is the same everywhere.
sample::Samples sample_within(double margin, const Rig& rig, const sample::Job& job,
                              const std::function<double(const sample::Samples&)>& margin_in);

}  // namespace drillbook::ask
