// The totals of a draw from what one die can add to them, without ever listing pools.
#pragma once

#include <optional>

#include "runtime/dice/distribution.h"
#include "runtime/dice/recipe.h"
#include "runtime/dice/series.h"

namespace drillbook::dice {

/// For a draw that begins with a roll. Gives nothing if its steps tie the dice together in a way that has no
/// shortcut, or if it might overflow or pass a limit.
template <class Number>
std::optional<Distribution<Number>> independent_totals(const Recipe& recipe, Budget& budget);

/// What a `compound` action adds to a die that passes, when a new die's faces are `fresh`.
template <class Number>
Series<Number> compounded_extra(Algebra<Number>& algebra, const Series<Number>& fresh, const Action& action);

}  // namespace drillbook::dice
