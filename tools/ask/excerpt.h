// Cuts one call out of a program, so that the solver can take it alone.
#pragma once

#include <vector>

#include "runtime/sample/interpreter.h"

namespace drillbook::ask {

/// A program that starts from these globals, makes this one call and gives its results. It holds only the functions
/// that the call reaches, without their notes. Sites keep their meaning.
ir::Program excerpt(const ir::Program& whole, ir::FunctionId function, const std::vector<sample::Value>& arguments,
                    const sample::Globals& globals);

}  // namespace drillbook::ask
