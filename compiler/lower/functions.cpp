// IR functions, and the lifetime of the units that they make.
#include "compiler/lower/phases.h"

namespace drillbook::lower {
namespace {

std::vector<ir::VariableId> variables_of(const Value& value) {
  std::vector<ir::VariableId> variables;
  variables.reserve(value.parts.size());
  for (const Operand part : value.parts) {
    variables.push_back(part.variable());
  }
  return variables;
}

void merge(Activity& into, const Activity& from) {
  into.made_records.insert(from.made_records.begin(), from.made_records.end());
  into.oldest_holder = std::min(into.oldest_holder, from.oldest_holder);
  into.leaves_early |= from.leaves_early;
}

}  // namespace

Function define(Lowering& l, const std::string& name, const std::vector<Type>& parameters, const Body& body) {
  Frame outer = std::exchange(l.frame, {});
  ir::Function function{name};
  std::vector<Value> values;
  for (const Type& type : parameters) {
    values.push_back(fresh(l, type));
    for (const ir::VariableId variable : variables_of(values.back())) {
      function.parameters.push_back(variable);
    }
  }
  Value result;
  function.body = l.build.capture([&] {
    forgetting_units(l, [&] {
      until_refused(l, [&] { result = hold(l, body(values)); });
      note_holder(l, result.type, Activity::function_result);
      l.frame.activity.leaves_early = false;
    });
  });
  function.results = variables_of(result);
  Activity activity{std::move(l.frame.activity.made_records)};
  if (l.frame.activity.oldest_holder == Activity::shared_state) {
    activity.oldest_holder = Activity::shared_state;
  }
  l.frame = std::move(outer);
  std::vector<ir::Function>& functions = l.lowered.program.functions;
  functions.push_back(std::move(function));
  return {static_cast<ir::FunctionId>(functions.size() - 1), result.type, std::move(activity)};
}

Value call(Lowering& l, const Function& function, const std::vector<Value>& arguments) {
  Value result = fresh(l, function.result);
  ir::Call instruction{function.id, {}, variables_of(result)};
  for (const Value& argument : arguments) {
    instruction.arguments.insert(instruction.arguments.end(), argument.parts.begin(), argument.parts.end());
  }
  l.build.emit(std::move(instruction));
  pass_refusal_on(l);
  merge(l.frame.activity, function.activity);
  return result;
}

Value call_shared(Lowering& l, FunctionKind kind, int id, const std::string& name, const std::vector<Value>& arguments,
                  const Body& body) {
  const std::tuple key{kind, id, l.narrates, l.probes != nullptr};
  if (!l.functions.contains(key)) {
    std::vector<Type> types;
    types.reserve(arguments.size());
    for (const Value& argument : arguments) {
      types.push_back(argument.type);
    }
    Function function = define(l, name, types, body);
    l.functions[key] = std::move(function);
  }
  return call(l, l.functions.at(key), arguments);
}

void forgetting_units(Lowering& l, const Emit& body) {
  const int first_age = l.frame.next_age;
  Activity outer = std::exchange(l.frame.activity, {});
  ir::Block block = l.build.capture(body);
  Activity inner = std::exchange(l.frame.activity, std::move(outer));
  std::vector<std::pair<int, Operand>> marks;
  for (const int record : inner.made_records) {
    if (inner.oldest_holder >= first_age && !l.reach.listed_records.contains(record)) {
      marks.emplace_back(record, unit_count(l, record));
    }
  }
  // A unit that stays may hold others of any type.
  if (marks.size() != inner.made_records.size()) {
    marks.clear();
  }
  l.build.splice(std::move(block));
  for (const auto& [record, kept] : marks) {
    forget_units(l, record, kept);
    if (!inner.leaves_early) {
      inner.made_records.erase(record);
    }
  }
  merge(l.frame.activity, inner);
}

void note_holder(Lowering& l, const Type& type, int age) {
  if (holds_unit(l.model, type)) {
    l.frame.activity.oldest_holder = std::min(l.frame.activity.oldest_holder, age);
  }
}

}  // namespace drillbook::lower
