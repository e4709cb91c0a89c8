// One stage of a program in vector lanes: the code from one stop, by every way at once, as far as the next stops.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler/jit/lane_plan.h"
#include "compiler/jit/lane_queues.h"

namespace drillbook::jit {

/// Emits the stage for the vector at `first`, and adds what it finds to `shapes`. The code is right only if no stage
/// finds anything new. Gives the number of ops that it went through.
std::size_t emit_stage(LaneBuilder& builder, const sample::Prepared& prepared, const LanePlan& plan,
                       std::vector<QueueShape>& shapes, std::size_t stage, Value frame, Value first, Value end);

}  // namespace drillbook::jit
