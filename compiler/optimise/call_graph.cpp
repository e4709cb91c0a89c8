#include "compiler/optimise/call_graph.h"

#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

constexpr std::size_t small_function = 24;
// Both the specialiser and LLVM take longer over one large function than over its parts.
constexpr std::size_t large_in_a_battle = 400;

}  // namespace

CallGraph::CallGraph(const Program& program, Inlining inlining)
    : nodes_(program.functions.size()), inlining_(inlining) {
  for (std::size_t number = 0; number < nodes_.size(); ++number) {
    Node& node = nodes_[number];
    for_each_instruction(program.functions[number].body, [&](const Instruction& instruction) {
      ++node.size;
      if (const auto* call = std::get_if<Call>(&instruction.op)) {
        node.calls.push_back(call->function);
        ++nodes_[index(call->function)].callers;
      }
      for_each_write(instruction, [&](VariableId variable) {
        if (program[variable].lifetime == Lifetime::global) {
          node.globals_written.push_back(variable);
        }
      });
    });
  }
  sum_up(nodes_[index(program.entry)]);
}

void CallGraph::sum_up(Node& node) {
  if (node.is_summed) {
    return;
  }
  node.is_summed = true;
  for (const FunctionId function : node.calls) {
    sum_up(nodes_[index(function)]);
    node.size += is_cheap_to_inline(function) ? nodes_[index(function)].size : 0;
  }
  sort_distinct(node.calls);
  for (const FunctionId function : node.calls) {
    const auto& written = globals_written(function);
    node.globals_written.insert(node.globals_written.end(), written.begin(), written.end());
  }
  sort_distinct(node.globals_written);
}

bool CallGraph::is_cheap_to_inline(FunctionId function) const {
  const Node& node = nodes_[index(function)];
  if (inlining_ == Inlining::hasty) {
    return node.size <= (node.callers == 1 ? large_in_a_battle : small_function);
  }
  return node.callers == 1 || node.size <= small_function;
}

const std::vector<VariableId>& CallGraph::globals_written(FunctionId function) const {
  return nodes_[index(function)].globals_written;
}

}  // namespace drillbook::optimiser
