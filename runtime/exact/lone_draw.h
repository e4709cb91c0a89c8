// A program that is one draw, as `3d6` is and as the optimiser leaves many others, needs no machine and no states.
#pragma once

#include <optional>

#include "runtime/dice/budget.h"
#include "runtime/exact/solver.h"

namespace drillbook::exact {

/// Gives nothing unless the outcome is just some totals of one draw, and those need no list of its pools. Sets `site`
/// before it can throw Stopped. Fractions are left to the solver, which reduces long ones more cheaply.
std::optional<Outcomes<double>> solve_lone_draw(const ir::Program& program, const Limits& limits, dice::Budget& budget,
                                                ir::Site& site);

}  // namespace drillbook::exact
