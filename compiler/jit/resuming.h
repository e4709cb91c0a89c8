// Lets compiled code take up a run where the interpreter paused at a searched decision.
//
// The paused run is a chain of calls, whose addresses Frame::resume_path lists from the outside in. Each function of
// the chain loads its words from the machine, and jumps to its call of the next. The last jumps past the decision.
#pragma once

#include <vector>

#include "runtime/sample/machine.h"

namespace drillbook::jit {

/// By function: the addresses at which it may be taken up.
std::vector<std::vector<sample::Address>> find_resume_points(const sample::Code& code);

/// Ends with a zero.
void trace_resume_path(const sample::Machine& paused, Words& path);

}  // namespace drillbook::jit
