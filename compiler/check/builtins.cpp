// The functions that every ruleset has. A ruleset's own declaration of the same name hides one.
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

struct BuiltinCall {
  Scope& scope;
  const std::string& name;
  const Arguments& arguments;
  Span span;
  const Type& hint;

  ast::Expr only(const std::string& parameter) const {
    return take_arguments(arguments, {parameter}, 1, name, span)[0];
  }
};

Node extreme(const Scope& scope, ast::Operator op, Node left, Node right, Span span) {
  const auto type = common_type(left.type, right.type);
  if (!type || !type->is_ordered()) {
    const bool left_fits = left.type.is_ordered();
    refuse_type(scope, left_fits ? right : left,
                left_fits ? scope.model.describe(left.type) : "a number, distance or enum", left.type.present());
  }
  return with_id(op, make_node(Does::extreme, *type, span, coerce(scope, std::move(left), *type),
                               coerce(scope, std::move(right), *type)));
}

Node check_extreme(const BuiltinCall& call) {
  if (call.arguments.size() < 2) {
    refuse(messages::needs_two_values, call.span, {call.name});
  }
  const auto op = call.name == "min" ? ast::Operator::less : ast::Operator::greater;
  std::vector<Node> values;
  for (const ast::Argument& argument : call.arguments) {
    values.push_back(check_value(call.scope, argument.value, values.empty() ? call.hint : values.front().type));
  }
  // Pairing them off keeps the tree shallow, however many there are.
  while (values.size() > 1) {
    std::vector<Node> paired;
    for (std::size_t i = 0; i < values.size(); i += 2) {
      paired.push_back(i + 1 == values.size()
                           ? std::move(values[i])
                           : extreme(call.scope, op, std::move(values[i]), std::move(values[i + 1]), call.span));
    }
    values = std::move(paired);
  }
  return std::move(values.front());
}

Node check_abs(const BuiltinCall& call) {
  Node value = check_value(call.scope, call.only("value"));
  if (!value.type.is_number() && !value.type.is(Is::distance)) {
    refuse_type(call.scope, value, "a number or a distance", value.type.present());
  }
  return with_value(call.scope, std::move(value), [&](const Node& once) {
    return extreme(call.scope, ast::Operator::greater, once, make_node(Does::negate, once.type, call.span, once),
                   call.span);
  });
}

Node check_plain_number(Scope& scope, const ast::Expr& expression) {
  Node value = check_value(scope, expression);
  if (value.type.is(Is::distance)) {
    refuse(messages::needs_plain_number, value.span, {scope.context.quote(value.span)});
  }
  if (!value.type.is_number()) {
    refuse_type(scope, value, "a number", Is::ratio);
  }
  return value;
}

Node check_round(const BuiltinCall& call) {
  const auto rounding = call.name == "round_up"     ? ast::Rounding::up
                        : call.name == "round_down" ? ast::Rounding::down
                                                    : ast::Rounding::nearest;
  return with_id(rounding,
                 make_node(Does::round, Is::integer, call.span, check_plain_number(call.scope, call.only("value"))));
}

Node check_odds(const BuiltinCall& call) {
  Scope& scope = call.scope;
  if (!scope.may_ask_odds) {
    refuse(messages::odds_in_rules, call.span, {call.name});
  }
  const Restore inside(scope.is_inside_odds, true);
  const Restore<std::string> pure(scope.pure_place, "");
  const Restore facts(scope.facts);
  Node value = call.name == "mean" ? check_plain_number(scope, call.only("value"))
                                   : make_node(Does::convert, Is::integer, call.span,
                                               check_as(scope, call.only("condition"), Is::truth));
  return make_node(Does::mean, Is::fraction, call.span, std::move(value));
}

Node check_every(const BuiltinCall& call) {
  const Model& model = call.scope.model;
  const ast::Expr subject = call.only("type");
  const auto* reference = std::get_if<ast::Reference>(&subject->node);
  const Symbol* symbol = reference != nullptr ? call.scope.context.find(reference->name) : nullptr;
  if (symbol != nullptr && symbol->kind == Names::enumeration) {
    const Type type(Is::choice, symbol->id);
    Node members = make_node(Does::list, list_of(type), call.span);
    for (std::size_t i = 0; i < model.enums[symbol->id].members.size(); ++i) {
      members.children.push_back(literal(type, call.span, static_cast<std::int64_t>(i)));
    }
    return members;
  }
  if (symbol == nullptr || symbol->kind != Names::record || !model.records[symbol->id].is_unit) {
    refuse(messages::needs_a_name, subject->span,
           {call.scope.context.quote(subject->span), "an enum or a type of unit"});
  }
  return with_id(symbol->id, make_node(Does::every, list_of(model.type_of(symbol->id)), call.span));
}

Node check_can_take(const BuiltinCall& call) {
  Scope& scope = call.scope;
  const auto taken = take_arguments(call.arguments, {"unit", "rule"}, 2, call.name, call.span);
  Node unit = check_as_unit(scope, taken[0]);
  const auto* reference = std::get_if<ast::Reference>(&taken[1]->node);
  if (reference == nullptr) {
    refuse(messages::needs_a_name, taken[1]->span, {scope.context.quote(taken[1]->span), "a rule"});
  }
  const int rule = resolve_rule_for(scope.context, {reference->name, taken[1]->span}, unit.type.id);
  scope.use(scope.model.rules[rule].conditions_vertex, call.span);
  return with_id(rule, make_node(Does::can_take, Is::truth, call.span, std::move(unit)));
}

Node check_built_in(const BuiltinCall& call) { return check_native(call.scope, call.arguments, call.span); }

Node check_show(const BuiltinCall& call) {
  const Restore<std::string> pure(call.scope.pure_place, "what is shown");
  return make_node(Does::report, {}, call.span, check_value(call.scope, call.only("value")));
}

const std::map<std::string, Node (*)(const BuiltinCall&)>& builtins() {
  static const std::map<std::string, Node (*)(const BuiltinCall&)> table{
      {"min", check_extreme},      {"max", check_extreme},       {"abs", check_abs},           {"round", check_round},
      {"round_up", check_round},   {"mean", check_odds},         {"chance", check_odds},       {"every", check_every},
      {"round_down", check_round}, {"can_take", check_can_take}, {"built_in", check_built_in}, {"show", check_show},
  };
  return table;
}

}  // namespace

std::optional<Node> call_builtin(Scope& scope, const std::string& name, const Arguments& arguments, Span span,
                                 const Type& hint) {
  const auto found = builtins().find(name);
  return found == builtins().end() ? std::nullopt : std::optional(found->second({scope, name, arguments, span, hint}));
}

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const auto& entry : builtins()) {
    names.push_back(entry.first);
  }
  return names;
}

}  // namespace drillbook::check
