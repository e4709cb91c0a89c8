// The optimise phase: from lowered IR to the IR that the engines run.
#pragma once

#include "runtime/ir/ir.h"
#include "runtime/ir/run.h"

namespace drillbook {

enum class Notes : bool { drop, keep };

/// Whether a small program's lists may give way to words, and its statements to dice that are made for them. Without
/// that, a test can see the other passes' work.
enum class Reshaping : bool { allowed, forbidden };

/// A program with the same distribution of outcomes and faults: specialised, with its pools fused and its decisions
/// left to their preferences. It runs once, ahead of every engine, so that they all draw alike.
ir::Program optimise(ir::Program program, const Limits& limits, Notes notes = Notes::drop,
                     Reshaping reshaping = Reshaping::allowed);

}  // namespace drillbook
