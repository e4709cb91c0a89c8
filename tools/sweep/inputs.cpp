#include "tools/sweep/inputs.h"

#include <set>
#include <utility>

#include "runtime/ir/walk.h"
#include "tools/sweep/messages.h"

namespace drillbook::sweep {
namespace {

void begin_with_copy(ir::Function& function, ir::VariableId to, ir::Operand from) {
  const ir::Site site = function.body.empty() ? ir::Site{} : function.body.front().site;
  function.body.insert(function.body.begin(), {ir::Copy{to, from}, site});
}

}  // namespace

std::string input_name(std::size_t axis) { return "input " + std::to_string(axis + 1); }

void take_inputs(ir::Program& program, std::size_t count) {
  ir::Function& entry = program[program.entry];
  for (std::size_t axis = 0; axis < count; ++axis) {
    const ir::VariableId kept = program.add_variable(ir::Storage::word, ir::Lifetime::global);
    entry.parameters.push_back(program.add_variable(ir::Storage::word));
    begin_with_copy(entry, kept, entry.parameters.back());
    for (ir::Function& function : program.functions) {
      if (function.name == input_name(axis)) {
        function.body.clear();
        begin_with_copy(function, function.results.front(), kept);
      }
    }
  }
}

Words inputs_of(const std::vector<Axis>& axes, std::size_t cell) {
  const std::vector<std::size_t> positions = positions_of(axes, cell);
  return {positions.begin(), positions.end()};
}

ir::Program with_inputs(ir::Program program, const Words& inputs) {
  ir::Function& entry = program[program.entry];
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    begin_with_copy(entry, entry.parameters[input], inputs[input]);
  }
  entry.parameters.clear();
  return program;
}

void protect_inputs(ir::Program& program) {
  ir::Function& entry = program[program.entry];
  for (ir::VariableId& parameter : entry.parameters) {
    const ir::VariableId used = std::exchange(parameter, program.add_variable(ir::Storage::word));
    begin_with_copy(entry, used, parameter);
  }
}

void warn_of_idle_axes(const ir::Program& program, const std::vector<Axis>& axes, Diagnostics& diagnostics) {
  const ir::Function& entry = program[program.entry];
  std::set<ir::VariableId> read(entry.results.begin(), entry.results.end());
  ir::for_each_instruction(entry.body, [&](const ir::Instruction& instruction) {
    ir::for_each_read(instruction, [&](ir::Operand operand) {
      if (operand.is_variable()) {
        read.insert(operand.variable());
      }
    });
  });
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].values.size() > 1 && !read.contains(entry.parameters[axis])) {
      diagnostics.report(messages::axis_idle, {}, {axes[axis].name});
    }
  }
}

}  // namespace drillbook::sweep
