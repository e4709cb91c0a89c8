// Small questions about a program that several passes ask.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "runtime/ir/walk.h"

namespace drillbook::optimiser {

using namespace ir;

template <class Op>
bool is(const Instruction& instruction) {
  return std::holds_alternative<Op>(instruction.op);
}

template <class T>
void sort_distinct(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <class Visit>
void for_each_variable_read(const Instruction& instruction, Visit&& visit) {
  for_each_read(instruction, [&](Operand operand) {
    if (operand.is_variable()) {
      visit(operand.variable());
    }
  });
}

/// Each VariableId that a function names anywhere. `visit` may change it.
template <class Visit>
void for_each_mention(Function& function, Visit&& visit) {
  std::for_each(function.parameters.begin(), function.parameters.end(), std::ref(visit));
  for_each_instruction(function.body, [&](Instruction& instruction) {
    for_each_read(instruction, [&]<class Read>(Read& read) {
      if constexpr (std::is_same_v<Read, VariableId>) {
        visit(read);
      } else if (read.is_variable()) {
        VariableId variable = read.variable();
        visit(variable);
        read = variable;
      }
    });
    // The list of a Set or Append has been seen already.
    if (!is<Set>(instruction) && !is<Append>(instruction)) {
      for_each_write(instruction, visit);
    }
  });
  std::for_each(function.results.begin(), function.results.end(), std::ref(visit));
}

/// Every instruction of every function.
template <class ProgramType, class Visit>
void for_each_in_program(ProgramType& program, Visit&& visit) {
  for (auto& function : program.functions) {
    for_each_instruction(function.body, visit);
  }
}

/// The label of a Scope, Loop or Count.
std::optional<Label> label_of(const Instruction& instruction);

std::size_t count_instructions(const Program& program);

}  // namespace drillbook::optimiser
