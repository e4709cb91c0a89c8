#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

std::optional<Node> call_declared(Scope& scope, const Symbol& symbol, const Arguments& arguments, Span span) {
  switch (symbol.kind) {
    case Names::routine: return call_routine(scope, symbol.id, arguments, span);
    case Names::record: return check_creation(scope, symbol.id, no_id, arguments, span);
    case Names::unit: return check_creation(scope, scope.model.units[symbol.id].record, symbol.id, arguments, span);
    default: return std::nullopt;
  }
}

Node call_by_name(Scope& scope, const ast::Name& name, const Arguments& arguments, Span span, const Type& hint) {
  const Context& context = scope.context;
  const Symbol* symbol = context.find(name.text);
  std::optional<Node> call = symbol != nullptr ? call_declared(scope, *symbol, arguments, span) : std::nullopt;
  if (!call) {
    call = call_builtin(scope, name.text, arguments, span, hint);
  }
  if (call) {
    return std::move(*call);
  }
  if (symbol != nullptr || scope.find_local(name.text) != no_id) {
    refuse(messages::takes_no_brackets, name.span, {"'" + name.text + "'"});
  }
  static const std::map<std::string, std::string> elsewhere_called{{"floor", "round_down"},
                                                                   {"ceil", "round_up"},
                                                                   {"ceiling", "round_up"},
                                                                   {"average", "mean"},
                                                                   {"probability", "chance"}};
  if (const auto ours = elsewhere_called.find(name.text); ours != elsewhere_called.end()) {
    refuse(messages::called_otherwise, name.span, {name.text, ours->second});
  }
  std::vector<std::string> known = context.names_of({Names::routine, Names::record, Names::unit});
  for (std::string& builtin : builtin_names()) {
    known.push_back(std::move(builtin));
  }
  context.refuse_unknown(name, "a procedure, value, table or unit", known);
}

/// An argument of the wrong type is often in the wrong place, so the message says what its place stands for.
Node check_argument(Scope& scope, const ast::Argument& argument, const Type& type, const std::string& parameter) {
  try {
    return check_as(scope, argument.value, type);
  } catch (Refusal& refusal) {
    std::optional<Diagnostic>& fault = refusal.diagnostic;
    if (fault && fault->code == messages::wrong_type.code && fault->span == argument.value->span &&
        argument.label.empty()) {
      fault->help =
          "In this place it gives '" + parameter + "'. To give something else, put its name and a colon first.";
    }
    throw;
  }
}

}  // namespace

Node check_call(Scope& scope, const ast::Call& call, Span span, const Type& hint) {
  if (const auto* reference = std::get_if<ast::Reference>(&call.callee->node)) {
    return call_by_name(scope, {reference->name, call.callee->span}, call.arguments, span, hint);
  }
  const auto* member = std::get_if<ast::Member>(&call.callee->node);
  if (member == nullptr) {
    refuse(messages::takes_no_brackets, call.callee->span, {scope.context.quote(call.callee->span)});
  }
  if (const Symbol* unit = find_declared(scope, call.callee)) {
    return *call_declared(scope, *unit, call.arguments, span);
  }
  return check_method(scope, check_expression(scope, member->object), {member->name, call.arguments, span});
}

Node call_routine(Scope& scope, int routine, const Arguments& arguments, Span span) {
  Context& context = scope.context;
  if (const auto pending = context.pending_results.find(routine); pending != context.pending_results.end()) {
    context.finish(pending->second);
  }
  const Routine& callee = scope.model.routines[routine];
  std::vector<std::string> names;
  std::vector<Type> types;
  std::vector<bool> is_required;
  for (const Parameter& parameter : callee.parameters) {
    names.push_back(scope.model.locals[parameter.local].name);
    types.push_back(scope.model.locals[parameter.local].type);
    is_required.push_back(!parameter.has_default);
  }
  const std::vector<int> positions = match_arguments(arguments, names, is_required, callee.name, span);

  Node call = with_id(routine, make_node(Does::call, callee.result, span));
  bool is_sound = true;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const auto add_argument = [&] {
      Node value = check_argument(scope, arguments[i], types[positions[i]], names[positions[i]]);
      call.children.push_back(with_id(positions[i], make_node(Does::setting, {}, span, std::move(value))));
    };
    if (scope.is_trial) {
      add_argument();
    } else {
      is_sound &= context.attempt(add_argument);
    }
  }
  if (!is_sound) {
    refuse_quietly();
  }
  scope.use(callee.vertex, span);
  if (!scope.pure_place.empty() && callee.kind >= Routine::Kind::procedure) {
    context.dependencies.use_purely(callee.vertex, span, scope.pure_place);
  }
  return call;
}

std::vector<int> match_arguments(const Arguments& arguments, const std::vector<std::string>& parameters,
                                 const std::vector<bool>& is_required, const std::string& callee, Span span) {
  const std::string usage = callee + "(" + listed(parameters, "") + ")";
  std::vector<bool> is_given(parameters.size());
  std::vector<int> positions;
  for (const ast::Argument& argument : arguments) {
    const ast::Name& label = argument.label;
    const std::size_t position = label.empty()
                                     ? std::find(is_given.begin(), is_given.end(), false) - is_given.begin()
                                     : std::find(parameters.begin(), parameters.end(), label.text) - parameters.begin();
    if (position == parameters.size() && label.empty()) {
      refuse(messages::too_many_arguments, argument.value->span, {callee, usage});
    }
    if (position == parameters.size()) {
      refuse(make_diagnostic(messages::unknown_argument, label.span, {label.text, callee, usage})
                 .suggest(label.text, parameters));
    }
    if (is_given[position]) {
      refuse(messages::given_twice, label.span, {label.text});
    }
    is_given[position] = true;
    positions.push_back(static_cast<int>(position));
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (is_required[i] && !is_given[i]) {
      refuse(messages::missing_argument, span, {callee, parameters[i], usage});
    }
  }
  return positions;
}

std::vector<ast::Expr> take_arguments(const Arguments& arguments, const std::vector<std::string>& parameters,
                                      std::size_t required, const std::string& callee, Span span) {
  std::vector<bool> is_required(required, true);
  is_required.resize(parameters.size());
  const std::vector<int> positions = match_arguments(arguments, parameters, is_required, callee, span);
  std::vector<ast::Expr> taken(parameters.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    taken[positions[i]] = arguments[i].value;
  }
  return taken;
}

}  // namespace drillbook::check
