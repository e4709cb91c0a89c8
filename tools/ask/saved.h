// A ruleset's own questions and examples.
#pragma once

#include <functional>

#include "compiler/driver/compilation.h"

namespace drillbook::ask {

/// Some faults, such as a program that is too large, show only in lowering. They are left in the compilation's
/// diagnostics. `show` is given each program, if it is set.
void lower_all_saved(Compilation& compilation, const std::function<void(const ir::Program&)>& show = {});

}  // namespace drillbook::ask
