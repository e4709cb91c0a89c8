// Checks that a program keeps the promises of ir.h, on which every engine relies without checking again.
#pragma once

#include <optional>
#include <string>

#include "runtime/ir/ir.h"

namespace drillbook::ir {

/// Describes the first defect, or gives nothing if there is none. A defect is the compiler's fault, never the user's.
std::optional<std::string> verify(const Program& program);

}  // namespace drillbook::ir
