// Steps that treat dice differently by their rank, worked out face by face.
#pragma once

#include <vector>

#include "runtime/dice/series.h"

namespace drillbook::dice {

/// A set of faces that rank alike, and what a die that shows one adds to the totals. Both series are weighted by the
/// chance of showing such a face.
template <class Number>
struct Rank {
  Series<Number> in_front;  // If it is among the dice picked out: those kept, or those rerolled.
  Series<Number> behind;
};

/// The totals of `count` dice, of which the first `picked` in the order of `ranks` are in front.
template <class Number>
Series<Number> ranked_totals(Algebra<Number>& algebra, const std::vector<Rank<Number>>& ranks, ir::Word count,
                             ir::Word picked);

}  // namespace drillbook::dice
