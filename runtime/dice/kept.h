// The commonest ranking, in place on arrays: the best few of some dice are kept, and each adds a number for its face.
#pragma once

#include <optional>
#include <vector>

#include "runtime/dice/ranked.h"

namespace drillbook::dice {

/// As `ranked_totals`, with `picked` from 1 to `count`. Gives nothing unless the ranks are of that kind, the totals lie
/// close together, and no weight can underflow.
template <class Number>
std::optional<Series<Number>> kept_totals(Algebra<Number>& algebra, const std::vector<Rank<Number>>& ranks,
                                          ir::Word count, ir::Word picked);

}  // namespace drillbook::dice
