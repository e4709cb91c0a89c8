// The method that the sampling flags ask for.
#pragma once

#include "tools/ask/method.h"
#include "tools/cli/arguments.h"

namespace drillbook::cli {

/// Throws UsageError.
ask::Method method_in(const Arguments& arguments, ask::Method::Kind kind);

}  // namespace drillbook::cli
