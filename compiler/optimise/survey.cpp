#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {

std::optional<Label> label_of(const Instruction& instruction) {
  return std::visit(
      []<class Op>(const Op& op) -> std::optional<Label> {
        if constexpr (is_one_of<Op, Scope, Loop, Count>) {
          return op.label;
        }
        return std::nullopt;
      },
      instruction.op);
}

std::size_t count_instructions(const Program& program) {
  std::size_t count = 0;
  for_each_in_program(program, [&](const Instruction&) { ++count; });
  return count;
}

}  // namespace drillbook::optimiser
