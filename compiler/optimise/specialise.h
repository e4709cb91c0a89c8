// The main pass: runs the program on what is known ahead of time, and writes down only what is left to do. In one
// walk it inlines calls, unrolls short counts, folds and shares arithmetic, follows lists item by item and narrows
// ranges. It leaves every store in place, for `remove_dead_code` to take those that nothing reads any longer.
//
// Its output is in single-assignment form, on which fusion and the later passes rely. A word or pool local is written
// once, ahead of all its reads, or else is written only by one Copy on each way into a place where paths meet.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/optimise/range.h"
#include "runtime/ir/run.h"

namespace drillbook::optimiser {

enum class Inlining : std::uint8_t {
  everything,
  thrifty,  // Only functions that are small or called from one place, so that the program hardly grows.
  hasty,    // For a battle: as `thrifty`, but large functions stay apart, and loops are neither unrolled nor refined.
};

/// Gives up, with nothing, rather than work for more than a fixed multiple of the program's size.
/// `ranges` gets that of each variable of the output.
std::optional<ir::Program> specialise(const ir::Program& program, const Limits& limits, Inlining inlining,
                                      std::vector<Range>* ranges = nullptr);

}  // namespace drillbook::optimiser
