#pragma once

#include "runtime/ir/ir.h"
#include "runtime/ir/run.h"

namespace drillbook {

enum class Notes : bool { drop, keep };

/// A program with the same distribution of outcomes and faults: specialised, with its pools fused and its decisions
/// left to their preferences. It runs once, ahead of every engine, so that they all draw alike.
ir::Program optimise(ir::Program program, const Limits& limits, Notes notes = Notes::drop);

}  // namespace drillbook
