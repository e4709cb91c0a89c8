#include "compiler/optimise/passes.h"
#include "compiler/optimise/survey.h"
#include "runtime/ir/search.h"

namespace drillbook::optimiser {
namespace {

void run_unattended(Block& block, bool keeps_notes) {
  if (!keeps_notes) {
    std::erase_if(block, is<Note>);
  }
  for (Instruction& instruction : block) {
    if (const auto* choose = std::get_if<Choose>(&instruction.op); choose != nullptr && !is_searched(*choose)) {
      instruction.op = Copy{choose->to, choose->preferred};
    }
    for_each_block(instruction, [&](Block& inner) { run_unattended(inner, keeps_notes); });
  }
}

}  // namespace

void run_unattended(Program& program, bool keeps_notes) {
  for (Function& function : program.functions) {
    run_unattended(function.body, keeps_notes);
  }
}

}  // namespace drillbook::optimiser
