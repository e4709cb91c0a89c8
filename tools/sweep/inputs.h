// A grid's program takes one input for each axis, as the parameters of its entry: the position of the axis's value.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/sweep/grid.h"

namespace drillbook::sweep {

/// Lowering knows no inputs. It is given a value of this name to stand for each, which no ruleset could declare.
std::string input_name(std::size_t axis);

/// Gives a newly lowered entry its parameters, and makes the stand-ins read them.
void take_inputs(ir::Program& program, std::size_t count);

Words inputs_of(const std::vector<Axis>& axes, std::size_t cell);

/// The program of one cell, which takes nothing.
ir::Program with_inputs(ir::Program program, const Words& inputs);

/// The last step for an optimised program. An engine sets the inputs once for many trials, so none may be written.
void protect_inputs(ir::Program& program);

/// Adds a warning for each axis that the optimised program never looks at. Comes before `protect_inputs`.
void warn_of_idle_axes(const ir::Program& program, const std::vector<Axis>& axes, Diagnostics& diagnostics);

}  // namespace drillbook::sweep
