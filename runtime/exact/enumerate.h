// Exact odds the slow and plain way: one run of the interpreter for each sequence of faces. It shares no reasoning
// with the solver, so each checks the other, and it can run the instructions that only the interpreter knows.
#pragma once

#include <cstdint>

#include "runtime/exact/solver.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::exact {

/// Gives too_many_states once more than `most_dice` have been rolled in all, as in any loop that has no bound.
/// `options` supply the oracle and the table of fractions; their script and source are not used.
Solution<mpq_class> enumerate(const ir::Program& program, const Limits& limits, sample::RunOptions options = {},
                              std::int64_t most_dice = 20'000'000);

}  // namespace drillbook::exact
