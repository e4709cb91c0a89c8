// Proves that a loop has endless states, so that it can be refused at once and not when the budget has run out.
#pragma once

#include <cstdint>
#include <functional>

#include "runtime/exact/places.h"
#include "runtime/exact/words_table.h"

namespace drillbook::exact {

using VisitState = std::function<void(const Place& place, WordSpan state)>;
/// Visits each place and state that can come after the one given.
using Expand = std::function<void(const Place& place, WordSpan state, const VisitState& visit)>;

/// Looks for a run from this state that comes to the loop's turn twice, alike in all but the words that the loop only
/// adds to. It could then do the same again any number of times. Gives up once the budget has spent `deadline`.
bool has_endless_states(const Places& places, const Place& turn, WordSpan state, const Expand& expand,
                        dice::Budget& budget, std::int64_t deadline);

}  // namespace drillbook::exact
