// A grid, compiled once. Any cell, or any range of a cell's trials, can be worked out from this alone and in any order.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "runtime/sample/sampler.h"
#include "tools/sweep/grid.h"

namespace drillbook::sweep {

struct Plan {
  std::vector<Axis> axes;
  Limits limits;
  Lowered lowered;
  ir::Program program;  // For the engines. Give a sample::Job the cell's `inputs_of`.
};

/// Nothing after adding an error to the compilation's diagnostics.
std::optional<Plan> plan_grid(Compilation& compilation, const std::vector<Axis>& axes, const std::string& query);

std::vector<Cell> answer_plan(const Plan& plan, const ask::Method& method);

/// The answer of a cell that Ctrl-C left undone.
ask::Failure not_reached(const Lowered& lowered, const Limits& limits);

/// Tells a refusal from any other failure.
Cell cell_of(ask::Answer answer);

}  // namespace drillbook::sweep
