// Optimises hand-built programs, and looks at what is left.
#pragma once

#include "compiler/optimise/optimise.h"
#include "runtime/ir/print.h"
#include "runtime/ir/walk.h"
#include "tests/exact/builder.h"

namespace drillbook::testing {

struct Sample : Builder {
  VariableId list(Lifetime lifetime = Lifetime::local) { return program.add_variable(Storage::list, lifetime); }
  VariableId pool() { return program.add_variable(Storage::pool); }

  /// Requires the result to verify.
  Program optimised_unchecked(Reshaping reshaping = Reshaping::allowed) const;
  /// Also requires it to have the same odds, or to fault if the program does.
  Program reshaped() const { return checked(Reshaping::allowed); }
  /// Checks both ways, and gives the one in which the other passes' work still shows.
  Program optimised() const;

 private:
  Program checked(Reshaping reshaping) const;
};

inline Instruction die(VariableId to, Operand sides) { return draw(to, {roll(1, sides)}); }
inline Instruction roll_pool(VariableId to, Operand dice, Operand die) { return {Draw{{}, {roll(dice, die)}, to}}; }
inline Instruction step(VariableId to, VariableId from, Step change) { return {Draw{from, {std::move(change)}, to}}; }
inline Instruction total(VariableId to, VariableId pool, Scoring scoring = {}) {
  return {Draw{pool, {}, {}, {{to, std::move(scoring)}}}};
}

template <class Op>
std::vector<Op> all(const Program& program) {
  std::vector<Op> found;
  for (const Function& function : program.functions) {
    for_each_instruction(function.body, [&](const Instruction& instruction) {
      if (const auto* op = std::get_if<Op>(&instruction.op)) {
        found.push_back(*op);
      }
    });
  }
  return found;
}

std::size_t size_of(const Program& program);
bool has_only_words(const Program& program);

}  // namespace drillbook::testing
