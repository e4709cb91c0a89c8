// Adds arithmetic to a block, for the passes that write code without the specialiser's builder.
#pragma once

#include "runtime/ir/ir.h"

namespace drillbook::optimiser {

/// The operator must be unable to fault here. Gives the new variable that holds its result.
inline ir::Operand append_compute(ir::Program& program, ir::Block& block, ir::Operator op, ir::Operand left,
                                  ir::Operand right, ir::Site site) {
  const ir::VariableId result = program.add_variable(ir::Storage::word);
  block.push_back({ir::Compute{result, op, left, right, false}, site});
  return result;
}

}  // namespace drillbook::optimiser
