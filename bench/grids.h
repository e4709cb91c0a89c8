// How the cost of a grid grows with its size.
#pragma once

namespace drillbook::bench {

/// Prints the figures. Throws unless the small grid's cells are those that the large one has in its corner.
void race_grids();

}  // namespace drillbook::bench
