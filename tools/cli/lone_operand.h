// Tells a ruleset from a query, where an operand may be either.
#pragma once

#include <string>

namespace drillbook::cli {

/// Whether it is meant as a ruleset, found or not.
bool means_ruleset(const std::string& operand);

}  // namespace drillbook::cli
