// Decisions that are settled by looking ahead.
//
// Such a Choose has a negative literal for its chooser, which is minus the most rollouts to give one candidate. Its
// count is twice the number of candidates. An answer in the lower half takes that candidate. One in the upper half
// takes it in an imagined game, which reaches no more searched decisions, and whose outcome begins with its score.
#pragma once

#include "runtime/ir/walk.h"

namespace drillbook::ir {

inline bool is_searched(const Choose& choose) { return choose.chooser.is_literal() && choose.chooser.literal() < 0; }

inline bool searches(const Program& program) {
  bool found = false;
  for (const Function& function : program.functions) {
    for_each_instruction(function.body, [&](const Instruction& instruction) {
      const auto* choose = std::get_if<Choose>(&instruction.op);
      found = found || (choose != nullptr && is_searched(*choose));
    });
  }
  return found;
}

}  // namespace drillbook::ir
