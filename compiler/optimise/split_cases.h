// Intervals forget that two operands came from the same word, so they let `stands - min(lost, stands)` go negative.
// Trying each value of the few small words that both depend on gives that knowledge back.
#pragma once

#include "compiler/optimise/facts.h"

namespace drillbook::optimiser {

/// Holds every result of the computation on the present path. The work is bounded, and is added to `work`.
Range range_by_cases(const Facts& facts, const Computed& computed, std::size_t& work);

}  // namespace drillbook::optimiser
