// `built_in("gap", a, b)`: a call to one of the runtime's geometry functions.
#include "runtime/geometry/natives.h"

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

/// How many whole numbers a value is made of, or nothing if it holds anything else.
std::optional<std::size_t> count_integers(const Model& model, const Type& type) {
  if (!type.is(Is::record)) {
    return type.is(Is::integer) ? std::optional<std::size_t>(1) : std::nullopt;
  }
  const std::vector<int>& fields = model.records[type.id].fields;
  const bool is_plain =
      std::all_of(fields.begin(), fields.end(), [&](int field) { return model.fields[field].type.is(Is::integer); });
  return is_plain && !fields.empty() ? std::optional(fields.size()) : std::nullopt;
}

}  // namespace

Node check_native(Scope& scope, const Arguments& arguments, Span span) {
  const auto* name = arguments.empty() ? nullptr : std::get_if<ast::Text>(&arguments[0].value->node);
  const auto natives = geometry::natives();
  const auto native = std::find_if(natives.begin(), natives.end(),
                                   [&](const auto& each) { return name != nullptr && each.name == name->value; });
  Node call = with_id(native - natives.begin(), make_node(Does::native, Is::integer, span));
  std::size_t integers = 0;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const Node& operand = call.children.emplace_back(check_value(scope, arguments[i].value));
    integers += count_integers(scope.model, operand.type).value_or(geometry::most_operands + 1);
  }
  if (native == natives.end() || integers != native->operands) {
    std::vector<std::string> known;
    for (const geometry::Native& each : natives) {
      known.push_back(std::string(each.name) + " (" + std::to_string(each.operands) + ")");
    }
    refuse(messages::unknown_built_in, span, {listed(known)});
  }
  return call;
}

}  // namespace drillbook::check
