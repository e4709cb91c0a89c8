// A readable dump of the IR, for people who work on the compiler. Nothing reads it back.
#pragma once

#include <string>

#include "runtime/ir/ir.h"

namespace drillbook::ir {

/// One line an instruction. A variable is its number after `w` (word), `l` (list) or `p` (pool), in capitals for a
/// global and `C` for a constant. `!` after an operator marks it as checked.
std::string print(const Program& program);

}  // namespace drillbook::ir
