// What can go wrong with the command line itself.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::cli::messages {

inline constexpr Message usage{"usage", "{0}", "{1}"};

inline constexpr Message output_failed{"output-failed", "the result could not be written: {0}", "", Severity::limit};

}  // namespace drillbook::cli::messages
