// The last steps before an engine. No program reaches one without being verified.
#pragma once

#include "runtime/ir/run.h"

namespace drillbook::ask {

/// Throws std::logic_error for a defect, which is never the user's fault.
void require_sound(const ir::Program& program);

/// Verifies the program before and after.
ir::Program optimised(ir::Program program, const Limits& limits);

}  // namespace drillbook::ask
