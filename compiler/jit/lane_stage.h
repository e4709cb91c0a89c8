// One stage of a program in vector lanes: the code from one stop, by every way at once, as far as the next stops.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/jit/lane_arithmetic.h"
#include "compiler/jit/lane_plan.h"

namespace drillbook::jit {

/// What the stages have so far found out about one queue.
struct QueueShape {
  struct Column {
    sample::Slot slot = 0;
    Range range = optimiser::no_word;  // Of all that is put in.
    int times_grown = 0;

    bool operator==(const Column&) const = default;
  };

  std::vector<Column> columns;  // The words that are read before they are written, from this stop on.
  std::int64_t most_steps = 0;  // That a trial spends in the stage of this number.

  bool operator==(const QueueShape&) const = default;
};

/// Emits the stage for the vector at `first`, and adds what it finds to `shapes`. The code is right only if no stage
/// finds anything new. Gives the number of ops that it went through.
std::size_t emit_stage(LaneBuilder& builder, const sample::Prepared& prepared, const LanePlan& plan,
                       std::vector<QueueShape>& shapes, std::size_t stage, Value frame, Value first, Value end);

}  // namespace drillbook::jit
