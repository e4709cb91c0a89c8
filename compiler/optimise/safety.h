// What the specialiser has proved about faults, for the passes that remove and move instructions. The proof rides in
// the top bit of the instruction's site, so that it follows every move, and is wiped before the program is handed on.
#pragma once

#include "runtime/ir/walk.h"

namespace drillbook::optimiser {

using namespace ir;

inline constexpr std::uint32_t safe_bit = std::uint32_t{1} << 31;

inline Site marked(Site site, bool is_safe) {
  const auto plain = static_cast<std::uint32_t>(site) & ~safe_bit;
  return static_cast<Site>(is_safe ? plain | safe_bit : plain);
}

/// A marked instruction cannot fault where it stands. A marked Compute, or a marked Draw with no steps, cannot fault
/// even if it is moved ahead of the conditions that guard it.
inline bool is_marked_safe(const Instruction& instruction) { return (index(instruction.site) & safe_bit) != 0; }

/// Whether the instruction itself, leaving out its nested blocks, might fault or never end.
inline bool may_stop_run(const Instruction& instruction) {
  return std::visit(
      [&]<class Op>(const Op& op) {
        if constexpr (is_one_of<Op, Compute>) {
          return op.checked;
        } else if constexpr (is_one_of<Op, Copy, Select, Length, If, Scope, Count, Leave>) {
          return false;
        } else {
          return !is_marked_safe(instruction);
        }
      },
      instruction.op);
}

/// Whether it is word arithmetic that may run even on paths where it did not.
inline bool can_run_early(const Instruction& instruction) {
  return std::holds_alternative<Select>(instruction.op) ||
         (std::holds_alternative<Compute>(instruction.op) && is_marked_safe(instruction));
}

}  // namespace drillbook::optimiser
