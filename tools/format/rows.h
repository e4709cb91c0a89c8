// Lays out the rows of a table.
#pragma once

#include <string>
#include <vector>

#include "compiler/source/sources.h"

namespace drillbook::format {

/// The rows of one table, padded so that their pipes line up on a screen.
std::vector<std::string> aligned_rows(const Sources& sources, const std::vector<Span>& rows);

}  // namespace drillbook::format
