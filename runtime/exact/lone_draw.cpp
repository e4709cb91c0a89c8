#include "runtime/exact/lone_draw.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "runtime/dice/cost.h"
#include "runtime/dice/independent.h"
#include "runtime/ir/walk.h"

namespace drillbook::exact {
namespace {

/// Which of the draw's totals a variable holds after the instructions that follow the draw, which are all copies.
std::optional<std::size_t> total_held_by(ir::VariableId variable, const ir::Draw& draw,
                                         std::span<const ir::Instruction> copies) {
  for (std::size_t i = copies.size(); i-- > 0;) {
    if (const auto& copy = std::get<ir::Copy>(copies[i].op); copy.to == variable) {
      if (copy.from.is_literal()) {
        return std::nullopt;
      }
      variable = copy.from.variable();
    }
  }
  for (std::size_t i = draw.totals.size(); i-- > 0;) {
    if (draw.totals[i].to == variable) {
      return i;
    }
  }
  return std::nullopt;
}

std::optional<Words> literal_operands(const ir::Draw& draw) {
  constexpr std::size_t usual_operands = 16;
  Words operands;
  operands.reserve(usual_operands);
  bool are_literal = true;
  ir::for_each_draw_operand(draw, [&](ir::Operand operand) {
    are_literal = are_literal && operand.is_literal();
    operands.push_back(operand.literal());
  });
  return are_literal ? std::optional(std::move(operands)) : std::nullopt;
}

}  // namespace

std::optional<Outcomes<double>> solve_lone_draw(const ir::Program& program, const Limits& limits, dice::Budget& budget,
                                                ir::Site& site) {
  const ir::Function& entry = program[program.entry];
  const auto* draw = entry.body.empty() ? nullptr : std::get_if<ir::Draw>(&entry.body.front().op);
  if (draw == nullptr || draw->input || draw->output) {
    return std::nullopt;
  }
  const auto rest = std::span(entry.body).subspan(1);
  const auto copies_word = [&](const ir::Instruction& instruction) {
    const auto* copy = std::get_if<ir::Copy>(&instruction.op);
    return copy != nullptr && program[copy->to].storage == ir::Storage::word;
  };
  const std::optional<Words> operands = std::ranges::all_of(rest, copies_word) ? literal_operands(*draw) : std::nullopt;
  if (!operands) {
    return std::nullopt;
  }
  std::vector<std::size_t> shown;
  for (const ir::VariableId result : entry.results) {
    const std::optional<std::size_t> total = total_held_by(result, *draw, rest);
    if (!total) {
      return std::nullopt;
    }
    shown.push_back(*total);
  }

  site = entry.body.front().site;
  const auto found = dice::independent_totals<double>({program, *draw, *operands, nullptr, limits}, budget);
  if (!found) {
    return std::nullopt;
  }
  const std::vector<double> chances = dice::Algebra<double>(budget).probabilities(found->series);
  const auto count = static_cast<double>(chances.size());
  budget.spend(dice::tree_node_work * count);
  dice::Holding(budget).add(count * (dice::tree_node_bytes + static_cast<double>(shown.size() * sizeof(ir::Word))));
  Outcomes<double> outcomes;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    const auto totals = found->totals_at(i);
    Words outcome(shown.size());
    std::ranges::transform(shown, outcome.begin(), [&](std::size_t total) { return totals[total]; });
    outcomes.try_emplace(outcomes.end(), std::move(outcome))->second += chances[i];
  }
  if (std::ssize(outcomes) > limits.solver_states) {
    throw dice::Stopped{Fault::Kind::too_many_states};
  }
  return outcomes;
}

}  // namespace drillbook::exact
