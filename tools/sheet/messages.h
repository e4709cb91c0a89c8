// Why there is no sheet.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::sheet::messages {

inline constexpr Message nothing_to_print{"nothing-to-print", "the ruleset has nothing to print as {0}",
                                          "A sheet shows units, rolls, tables, numbers and rules."};

}  // namespace drillbook::sheet::messages
