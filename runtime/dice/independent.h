// The totals of a draw from what one die can add to them, without ever listing pools.
#pragma once

#include <optional>
#include <span>

#include "runtime/dice/recipe.h"
#include "runtime/dice/series.h"

namespace drillbook::dice {

template <class Number>
struct WeightedTotals {
  Series<Number> series;
  Words totals;  // Those of each term in turn.

  std::span<const ir::Word> totals_at(std::size_t term) const {
    const std::size_t width = totals.size() / series.size();
    return std::span(totals).subspan(term * width, width);
  }
};

/// Gives nothing unless the draw begins by rolling some dice, or if its steps tie them together in a way that has no
/// shortcut, or if it might overflow or pass a limit.
template <class Number>
std::optional<WeightedTotals<Number>> independent_totals(const Recipe& recipe, Budget& budget);

/// What a `compound` action adds to a die that passes, when a new die's faces are `fresh`.
template <class Number>
Series<Number> compounded_extra(Algebra<Number>& algebra, const Series<Number>& fresh, const Action& action);

}  // namespace drillbook::dice
