// Visits the parts of an instruction, so that no analysis has to list every kind of instruction again.
// Each function takes a const or a mutable instruction and hands out references to match.
#pragma once

#include <type_traits>
#include <variant>

#include "runtime/ir/ir.h"

namespace drillbook::ir {

template <class T, class... Kinds>
inline constexpr bool is_one_of = (std::is_same_v<std::remove_cvref_t<T>, Kinds> || ...);

/// A draw's operands, always in this order: each step's amount, die and scoring, then each total's scoring.
template <class DrawType, class Visit>
void for_each_draw_operand(DrawType& draw, Visit&& visit) {
  for (auto& step : draw.steps) {
    visit(step.amount);
    visit(step.die);
    for (auto& operand : step.scoring.operands) {
      visit(operand);
    }
  }
  for (auto& total : draw.totals) {
    for (auto& operand : total.scoring.operands) {
      visit(operand);
    }
  }
}

/// What the instruction itself reads, leaving out its nested blocks: `visit` gets each Operand, and each VariableId
/// that names a list or pool.
template <class InstructionType, class Visit>
void for_each_read(InstructionType& instruction, Visit&& visit) {
  const auto each = [&](auto&... parts) { (visit(parts), ...); };
  const auto all = [&](auto& operands) {
    for (auto& operand : operands) {
      visit(operand);
    }
  };
  std::visit(
      [&]<class Op>(Op& op) {
        if constexpr (is_one_of<Op, Copy>) {
          each(op.from);
        } else if constexpr (is_one_of<Op, Compute, ComputeFraction, JoinPools>) {
          each(op.left, op.right);
        } else if constexpr (is_one_of<Op, Select>) {
          each(op.condition, op.if_true, op.if_false);
        } else if constexpr (is_one_of<Op, MakeList>) {
          all(op.items);
        } else if constexpr (is_one_of<Op, Length>) {
          each(op.list);
        } else if constexpr (is_one_of<Op, Get>) {
          each(op.list, op.position);
        } else if constexpr (is_one_of<Op, Set>) {
          each(op.list, op.position, op.item);
        } else if constexpr (is_one_of<Op, Append>) {
          each(op.list, op.items);
        } else if constexpr (is_one_of<Op, Slice>) {
          each(op.list, op.begin, op.end);
        } else if constexpr (is_one_of<Op, Draw>) {
          if (op.input) {
            each(*op.input);
          }
          for_each_draw_operand(op, visit);
        } else if constexpr (is_one_of<Op, SortPool>) {
          each(op.pool);
        } else if constexpr (is_one_of<Op, Choose>) {
          each(op.chooser, op.count, op.preferred);
        } else if constexpr (is_one_of<Op, If>) {
          each(op.condition);
        } else if constexpr (is_one_of<Op, Count>) {
          each(op.first, op.last);
        } else if constexpr (is_one_of<Op, Call, Expectation>) {
          all(op.arguments);
        } else if constexpr (is_one_of<Op, Native, Fail, Note>) {
          all(op.operands);
        } else if constexpr (is_one_of<Op, ScriptDice>) {
          all(op.faces);
        }
      },
      instruction.op);
}

/// Each VariableId that the instruction itself writes. The list of a Set or Append is both read and written.
template <class InstructionType, class Visit>
void for_each_write(InstructionType& instruction, Visit&& visit) {
  std::visit(
      [&]<class Op>(Op& op) {
        if constexpr (requires { op.to; }) {
          visit(op.to);
        } else if constexpr (is_one_of<Op, Set, Append>) {
          visit(op.list);
        } else if constexpr (is_one_of<Op, Count>) {
          visit(op.counter);
        } else if constexpr (is_one_of<Op, Call>) {
          for (auto& result : op.results) {
            visit(result);
          }
        } else if constexpr (is_one_of<Op, Draw>) {
          if (op.output) {
            visit(*op.output);
          }
          for (auto& total : op.totals) {
            visit(total.to);
          }
        }
      },
      instruction.op);
}

template <class InstructionType, class Visit>
void for_each_block(InstructionType& instruction, Visit&& visit) {
  std::visit(
      [&]<class Op>(Op& op) {
        if constexpr (is_one_of<Op, If>) {
          visit(op.then);
          visit(op.otherwise);
        } else if constexpr (is_one_of<Op, Scope, Loop, Count>) {
          visit(op.body);
        }
      },
      instruction.op);
}

/// Every instruction of a block and of the blocks within it, each before those that it holds.
template <class BlockType, class Visit>
void for_each_instruction(BlockType& block, Visit&& visit) {
  for (auto& instruction : block) {
    visit(instruction);
    for_each_block(instruction, [&](BlockType& inner) { for_each_instruction(inner, visit); });
  }
}

}  // namespace drillbook::ir
