// The distribution of whole pools, for any sequence of steps.
#pragma once

#include "runtime/dice/hands.h"
#include "runtime/dice/recipe.h"

namespace drillbook::dice {

/// Visits the pools that a draw can leave. One pool may come several times, each with a part of its probability.
/// A face may stand for others that nothing in the recipe tells apart. Throws Stopped if
/// the budget runs out, or if some roll really does overflow or pass a limit.
template <class Number>
void for_each_pool(const Recipe& recipe, Budget& budget, const VisitPool<Number>& visit);

/// Replaces `totals` with the draw's totals for one of its pools.
void read_totals(const Recipe& recipe, const Pool& pool, Words& totals);

}  // namespace drillbook::dice
