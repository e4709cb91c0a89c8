#include "compiler/optimise/passes.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

void run_unattended(Block& block) {
  std::erase_if(block, is<Note>);
  for (Instruction& instruction : block) {
    if (const auto* choose = std::get_if<Choose>(&instruction.op)) {
      instruction.op = Copy{choose->to, choose->preferred};
    }
    for_each_block(instruction, [](Block& inner) { run_unattended(inner); });
  }
}

}  // namespace

void run_unattended(Program& program) {
  for (Function& function : program.functions) {
    run_unattended(function.body);
  }
}

}  // namespace drillbook::optimiser
