// Reorders flat code so that the solver has fewer states to tell apart.
#pragma once

#include "runtime/sample/code.h"

namespace drillbook::exact {

/// Moves arithmetic ahead of the draws that it does not depend on. What it reads may then be dead at those draws, so
/// that more states merge there. None can be parted by it, since its result follows from what was live already.
void hoist_past_draws(sample::Code& code);

}  // namespace drillbook::exact
