#include "compiler/optimise/specialise.h"

#include <limits>

#include <utility>

#include "compiler/optimise/context.h"
#include "runtime/geometry/natives.h"

namespace drillbook::optimiser {
namespace {

void walk(Context& context, const Copy& instruction) { copy(context, instruction.to, instruction.from); }

void walk(Context& context, const Compute& compute) {
  const Operand left = context.value(compute.left);
  const Operand right = context.value(compute.right);
  context.assign(compute.to, context.compute(compute.op, left, right, compute.checked));
}

void walk(Context& context, const Select& select) {
  const Operand condition = context.value(select.condition);
  const Operand if_true = context.value(select.if_true);
  const Operand if_false = context.value(select.if_false);
  context.assign(select.to, context.select(condition, if_true, if_false));
}

std::vector<Operand> real_operands(Context& context, const std::vector<Operand>& operands) {
  std::vector<Operand> real;
  real.reserve(operands.size());
  for (const Operand operand : operands) {
    real.push_back(context.real(operand));
  }
  return real;
}

void walk(Context& context, const Native& native) {
  std::vector<Operand> operands = real_operands(context, native.operands);
  const VariableId result = context.fresh_word({-geometry::largest_result, geometry::largest_result});
  context.emit(Native{result, native.number, std::move(operands)}, true);
  context.assign(native.to, result);
}

void walk(Context& context, const Choose& choose) {
  const std::vector<Operand> operands = real_operands(context, {choose.count, choose.preferred});
  const VariableId result = context.fresh_word({0, std::numeric_limits<Word>::max()});
  context.emit(Choose{result, choose.chooser, operands[0], operands[1]});
  context.assign(choose.to, result);
}

void walk(Context& context, const Note& note) { context.emit(Note{real_operands(context, note.operands)}); }

void walk(Context& context, const Fail& fail) {
  context.emit(Fail{real_operands(context, fail.operands)});
  context.is_reachable = false;
}

void walk_instruction(Context& context, const Instruction& instruction) {
  context.site = instruction.site;
  std::visit(
      [&]<class Op>(const Op& op) {
        if constexpr (is_one_of<Op, Get, Set, Append, Slice, Draw>) {
          walk(context, op, is_marked_safe(instruction));
        } else if constexpr (!is_one_of<Op, ScriptDice, Expectation, ComputeFraction>) {
          walk(context, op);
        }
      },
      instruction.op);
}

}  // namespace

void walk(Context& context, const Block& block) {
  const Site site = context.site;
  ++context.depth;
  context.spend(1);
  for (auto next = block.begin(); next != block.end() && context.is_reachable; ++next) {
    context.spend(1);
    walk_instruction(context, *next);
  }
  --context.depth;
  context.site = site;
}

Block walk_apart(Context& context, const Block& block) {
  Block output;
  Block* const outer = std::exchange(context.block, &output);
  walk(context, block);
  context.block = outer;
  return output;
}

void copy(Context& context, VariableId to, Operand from) {
  if (context.source[to].storage == Storage::list) {
    copy_list(context, to, from.variable());
  } else {
    context.assign(to, context.value(from));
  }
}

void make_empty(Context& context, VariableId variable) {
  switch (context.source[variable].storage) {
    case Storage::word: context.bind(variable, 0); break;
    case Storage::list: walk(context, MakeList{variable, {}}); break;
    case Storage::pool: walk(context, Draw{.steps = {{Step::Kind::roll, 0, 1}}, .output = variable}, true); break;
  }
}

std::optional<Program> specialise(const Program& program, const Limits& limits, Inlining inlining,
                                  std::vector<Range>* ranges) {
  Program output{program.variables, std::vector<Function>(program.functions.size()), program.custom_dice,
                 program.entry};
  Context context(program, output, limits, inlining);
  std::vector<bool> is_done(program.functions.size());
  context.functions_called.push_back(program.entry);
  try {
    while (!context.functions_called.empty()) {
      const FunctionId function = context.functions_called.back();
      context.functions_called.pop_back();
      if (!is_done[index(function)]) {
        is_done[index(function)] = true;
        output[function] = specialise_function(context, function);
      }
    }
  } catch (const OutOfFuel&) {
    return std::nullopt;
  }
  if (ranges != nullptr) {
    *ranges = context.facts.defined_ranges();
  }
  return output;
}

}  // namespace drillbook::optimiser
