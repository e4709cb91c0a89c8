// Small pools of plain dice in vector lanes, rolled die by die from each trial's stream as scalar code would. A pool
// is kept as a short list, highest first, beside a word for its die. No face is zero, so the padding sorts last.
#pragma once

#include <cstdint>

#include "compiler/jit/lane_ways.h"

namespace drillbook::jit {

/// Whether lanes can do this draw die by die, for the trials in which its pool stays small.
bool is_small_pool_draw(const ir::Draw& draw);

/// Whether nothing looks at what the draw gives. The optimiser leaves such a draw only where it is to fault.
bool is_only_for_its_fault(const sample::Code& code, sample::Address address);

/// For a draw that goes die by die, or a copy, join or sort of pools. Gives the most steps that it could spend.
std::int64_t emit_pool_op(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, ir::Word list_room,
                          sample::Address address);

}  // namespace drillbook::jit
