// Advice on the usual slips in operands: a ruleset left out or out of place, or a query without its quotes.
#pragma once

#include "compiler/source/diagnostics.h"
#include "tools/cli/arguments.h"

namespace drillbook::cli {

/// Of two operands the first is the ruleset. Throws UsageError where it plainly is not, since reading it as one would
/// only confuse.
void check_ruleset_is_first(const Arguments& arguments);

/// The compiler's help is meant for the writer of a file. This suits it to someone at a prompt.
Diagnostic for_command_line(Diagnostic diagnostic, const Arguments& arguments);

}  // namespace drillbook::cli
