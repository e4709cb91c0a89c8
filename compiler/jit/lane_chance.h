// Streams and draws in vector lanes. A lane gets just what runtime/sample would give its trial, or else it misses.
#pragma once

#include <vector>

#include "compiler/jit/lane_arithmetic.h"

namespace drillbook::jit {

/// The streams of the trials from the word `first` on.
Value start_streams(LaneBuilder& b, Value unmixed_stream, Value first);

/// Each of these advances the streams.
Lanes roll_lone_dice(LaneArithmetic& lanes, Value& streams, ir::Word sides);
std::vector<Lanes> draw_from_table(LaneArithmetic& lanes, Value& streams, const ir::Draw& draw, Value table,
                                   const std::vector<Lanes>& keys, ir::Word most_dice);

}  // namespace drillbook::jit
