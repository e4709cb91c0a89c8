// What many units cost, found in far fewer queries than there are units.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <vector>

#include "tools/inventory/units.h"

namespace drillbook::inventory {

/// What `points_of` gives for each unit, in the same order.
std::vector<std::optional<mpq_class>> prices_of(Compilation& compilation, const std::vector<Unit>& units);

}  // namespace drillbook::inventory
