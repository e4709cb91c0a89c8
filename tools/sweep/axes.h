// Axes as a user writes them: `threat in 5..30`, `a in union`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/sweep/grid.h"

namespace drillbook::sweep {

/// An army may hold units of several types, and gives those of the type that the query can use. A battle has no query.
/// Nothing after adding an error to the compilation's diagnostics, in which none may be waiting.
std::optional<std::vector<Axis>> read_axes(Compilation& compilation, const std::vector<std::string>& written,
                                           const std::optional<std::string>& query);

}  // namespace drillbook::sweep
