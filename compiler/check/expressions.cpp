#include "compiler/check/expressions.h"

#include "compiler/check/constants.h"
#include "compiler/check/messages.h"
#include "compiler/check/narrowing.h"

namespace drillbook::check {
namespace {

// One expression is bounded by the parser, but a value with no stated type is checked from within its user.
constexpr int deepest_checking = 25'000;

Type unify(const Scope& scope, const Type& so_far, const Node& next) {
  const auto common = common_type(so_far, next.type);
  if (!common) {
    refuse(messages::mixed_types, next.span,
           {scope.context.quote(next.span), scope.model.describe(next.type), scope.model.describe(so_far)});
  }
  return *common;
}

struct ExpressionChecker {
  Scope& scope;
  Span span;
  const Type& hint;

  Node operator()(const ast::Number& number) const { return check_number(scope.context, number, span); }
  Node operator()(const ast::Truth& truth) const { return literal(Is::truth, span, truth.value ? 1 : 0); }
  Node operator()(const ast::None&) const { return make_node(Does::none, optional_of(Is::unknown), span); }
  Node operator()(const ast::Text& text) const { return scope.context.text(text.value, span); }
  Node operator()(const ast::Reference& name) const { return check_reference(scope, {name.name, span}, hint); }
  Node operator()(const ast::Dice& dice) const { return check_dice(scope, dice, span); }
  Node operator()(const ast::Binary& binary) const { return check_binary(scope, binary, span, hint); }
  Node operator()(const ast::Member& member) const { return check_member(scope, member, span); }
  Node operator()(const ast::Call& call) const { return check_call(scope, call, span, hint); }
  Node operator()(const ast::Test&) const { refuse(messages::stray_test, span, {scope.context.quote(span)}); }

  Node operator()(const ast::Not& negation) const {
    return make_node(Does::invert, Is::truth, span, check_as(scope, negation.operand, Is::truth));
  }

  Node operator()(const ast::Negate& negation) const {
    Node operand = check_value(scope, negation.operand);
    const Type type = operand.type;
    if (!type.is_number() && !type.is(Is::distance)) {
      refuse_type(scope, operand, "a number or a distance", type.present());
    }
    return make_node(Does::negate, type, span, std::move(operand));
  }

  Node operator()(const ast::List& list) const {
    const Type wanted = hint.present().is(Is::list) ? hint.present().item() : Type();
    Type item = Is::unknown;
    Node node = make_node(Does::list, {}, span);
    for (const ast::Expr& expression : list.items) {
      node.children.push_back(check_value(scope, expression, wanted.is(Is::nothing) ? item : wanted));
      item = unify(scope, item, node.children.back());
    }
    for (Node& child : node.children) {
      child = coerce(scope, std::move(child), item);
    }
    node.type = list_of(item);
    return node;
  }

  Node operator()(const ast::Conditional& conditional) const {
    Node condition = check_as(scope, conditional.condition, Is::truth);
    const auto branch = [&](const ast::Expr& expression, bool outcome, const Type& hoped) {
      const Restore facts(scope.facts);
      assume(scope, condition, outcome);
      return check_expression(scope, expression, hoped);
    };
    Node then = branch(conditional.then, true, hint);
    Node otherwise = branch(conditional.otherwise, false, hint.is(Is::nothing) ? then.type : hint);
    const Type type = unify(scope, then.type, otherwise);
    return make_node(Does::choose_if, type, span, std::move(condition), coerce(scope, std::move(then), type),
                     coerce(scope, std::move(otherwise), type));
  }

  Node operator()(const ast::Index& index) const {
    Node list = check_expression(scope, index.list);
    if (list.type.is(Is::pool)) {
      refuse(messages::pool_has_no_order, span, {scope.context.quote(list.span)});
    }
    if (!list.type.is(Is::list)) {
      refuse_type(scope, list, "a list", list.type.present());
    }
    const Type item = list.type.item();
    return make_node(Does::index, item, span, std::move(list), check_as(scope, index.position, Is::integer));
  }
};

}  // namespace

Node check_expression(Scope& scope, const ast::Expr& expression, const Type& hint) {
  if (!expression) {
    refuse_quietly();
  }
  const Restore depth(scope.context.depth, scope.context.depth + 1);
  if (scope.context.depth > deepest_checking) {
    refuse(messages::calls_too_deep, expression->span, {"this", std::to_string(deepest_checking)});
  }
  Node node = std::visit(ExpressionChecker{scope, expression->span, hint}, expression->node);
  if (scope.is_inside_odds && node.type.mentions(Is::fraction)) {
    refuse(messages::odds_inside_odds, node.span);
  }
  return narrowed(scope, std::move(node));
}

Node check_value(Scope& scope, const ast::Expr& expression, const Type& hint) {
  Node node = check_expression(scope, expression, hint);
  const Type type = settled(node.type);
  if (type.is(Is::nothing) || type.is(Is::pool)) {
    refuse_type(scope, node, "a plain value");
  }
  return coerce(scope, std::move(node), type);
}

Node check_as(Scope& scope, const ast::Expr& expression, const Type& type) {
  return coerce(scope, check_expression(scope, expression, type), type);
}

Node check_as_unit(Scope& scope, const ast::Expr& expression) {
  Node unit = check_value(scope, expression);
  if (!unit.type.is(Is::unit)) {
    refuse_type(scope, unit, "a unit", unit.type.present());
  }
  return unit;
}

Node check_roundable(Scope& scope, const ast::Expr& expression, const Type& type, bool is_rounded) {
  Node node = check_expression(scope, expression, type);
  if (is_rounded && node.type.present().is(Is::ratio)) {
    return coerce(scope, std::move(node), type.is(Is::optional) ? optional_of(Is::ratio) : Is::ratio);
  }
  return coerce(scope, std::move(node), type);
}

std::optional<Node> check_pure_condition(Scope& scope, const ast::Expr& expression, const std::string& place) {
  if (!expression) {
    return std::nullopt;
  }
  const Restore pure(scope.pure_place, place);
  Node condition = check_as(scope, expression, Is::truth);
  assume(scope, condition, true);
  return condition;
}

Node check_message(Scope& scope, const ast::Template& message, Span span) {
  const Restore<std::string> pure(scope.pure_place, "a message");
  Node node = make_node(Does::message, {}, span);
  for (const ast::Expr& part : message) {
    node.children.push_back(check_value(scope, part));
  }
  return node;
}

Node coerce(const Scope& scope, Node node, const Type& type) {
  if (type.is(Is::optional)) {
    node = widened(std::move(node));
  }
  if (node.type == type) {
    return node;
  }
  if (!converts(node.type, type)) {
    refuse_type(scope, node, scope.model.describe(type), type);
  }
  const Span span = node.span;
  return make_node(Does::convert, type, span, std::move(node));
}

void refuse_type(const Scope& scope, const Node& node, const std::string& wanted, const Type& near) {
  const Type& type = node.type;
  const std::string words = scope.context.quote(node.span);
  const std::string bare = words.substr(1, words.size() - 2);
  if (type.is(Is::nothing)) {
    refuse(messages::gives_nothing, node.span, {words, wanted});
  }
  if (type.is(Is::optional) && !type.item().is(Is::unknown) && converts(type.item(), near)) {
    refuse(messages::may_be_none, node.span, {bare});
  }
  if (type.is_number() && !type.is(Is::integer) && near.present().is(Is::integer)) {
    refuse(messages::needs_rounding, node.span, {bare});
  }
  if (settled(type).is_number() && near.present().is(Is::distance)) {
    refuse(messages::needs_measure, node.span, {bare});
  }
  refuse(messages::wrong_type, node.span, {words, scope.model.describe(type), wanted});
}

Node with_value(Scope& scope, Node value, const std::function<Node(const Node&)>& body) {
  const int local = scope.context.add_local({"", value.span}, value.type);
  Node result = body(scope.read_local(local, value.span));
  const Type type = result.type;
  const Span span = result.span;
  return with_id(local, make_node(Does::with, type, span, std::move(value), std::move(result)));
}

}  // namespace drillbook::check
