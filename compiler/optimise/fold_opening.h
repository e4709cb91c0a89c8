// Works out ahead of time what every run begins with.
#pragma once

#include "runtime/ir/run.h"

namespace drillbook::optimiser {

/// Runs what the entry does before anything is left to chance or choice, and puts the state that it reaches in its
/// place. A battle's deployment is thus worked out once, and is no part of the code that plays the games.
void fold_opening(ir::Program& program, const Limits& limits);

}  // namespace drillbook::optimiser
