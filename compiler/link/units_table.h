// Turns the rows of `units` tables into units.
#pragma once

#include <vector>

#include "compiler/link/catalogue.h"

namespace drillbook::link {

/// Takes all the `units` declarations of the current layer, with their grids read.
void add_units(const std::vector<ast::Declaration>& tables, Catalogue& catalogue);

}  // namespace drillbook::link
