// A grid's exact cells, from IR alone.
#pragma once

#include "tools/ask/dispatcher.h"

namespace drillbook::sweep {

/// Solves each part on this process's threads. The job is read as by a Dispatcher.
void solve_parts(const ask::Puzzle& puzzle, const sample::Job& job, const ask::Parts<ask::Solved>& parts);

}  // namespace drillbook::sweep
