// Makes one program for a whole grid. Its inputs say which value each axis has: see `inputs_of`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/sweep/grid.h"

namespace drillbook::sweep {

/// Each gives nothing after adding an error to the compilation's diagnostics.
std::optional<Lowered> lower_grid(Compilation& compilation, const std::vector<Axis>& axes, const std::string& query);
/// The compilation has loaded this scenario.
std::optional<Lowered> lower_battle_grid(Compilation& compilation, const std::vector<Axis>& axes,
                                         const std::string& scenario);

/// Whether the query makes sense for these axes. Reports nothing, and drops any diagnostics that were waiting.
bool suits_query(Compilation& compilation, const std::vector<Axis>& axes, const std::string& query);

}  // namespace drillbook::sweep
