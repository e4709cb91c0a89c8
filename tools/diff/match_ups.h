// Questions that nobody had to write: a ruleset's fights, between its units.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/diff/changes.h"

namespace drillbook::diff {

/// At most `most` queries. Those of units that changed, or that have or may buy a rule that changed, take turns with
/// a spread in which every unit fights once before any fights twice.
std::vector<std::string> match_ups(Version& before, Version& after, const std::vector<Change>& changes,
                                   std::size_t most);

}  // namespace drillbook::diff
