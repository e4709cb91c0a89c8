#include <limits>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "runtime/ir/ir.h"

namespace drillbook::check {
namespace {

using StepKind = ir::Step::Kind;

Node check_test(Scope& scope, const ast::Expr& expression, const Type& face) {
  const auto* test = std::get_if<ast::Test>(&expression->node);
  if (test == nullptr) {
    refuse(messages::needs_comparison, expression->span, {scope.context.quote(expression->span)});
  }
  Node right = check_value(scope, test->right, face);
  if (!(face.is(Is::integer) && right.type.is(Is::ratio))) {
    right = coerce(scope, std::move(right), face);
  }
  return with_id(test->op, make_node(Does::test, Is::truth, expression->span, std::move(right)));
}

Node check_total(Scope& scope, Node pool, const MethodCall& call) {
  const Type face = pool.type.item();
  const bool counts = call.name.text == "count";
  const auto is_given = [&]<class Kind>(const Kind& /*example*/) {
    return call.arguments.size() == 1 && std::holds_alternative<Kind>(call.arguments[0].value->node);
  };
  if (counts && (is_given(ast::Test()) || is_given(ast::Number()))) {
    return make_node(Does::pool_total, Is::integer, call.span, std::move(pool),
                     check_test(scope, call.arguments[0].value, face));
  }
  const Restore<std::string> pure(scope.pure_place, "a test of each die");
  auto [each, value] = check_per_item(scope, call, face, counts ? Is::truth : Is::integer);
  return make_node(Does::pool_total, Is::integer, call.span, std::move(pool),
                   with_id(each, make_node(Does::per_die, Is::integer, call.span, std::move(value))));
}

Node step(StepKind kind, Node pool, Node amount, Span span) {
  const Type type = pool.type;
  return with_id(kind, make_node(Does::pool_step, type, span, std::move(pool), std::move(amount)));
}

/// `.reroll`, `.explode` and `.compound`.
Node check_more_dice(Scope& scope, Node pool, const MethodCall& call) {
  const std::string& name = call.name.text;
  const auto taken = call.take({"test", name == "reroll" ? "at_most" : "depth"}, 1);
  if (name != "reroll" && !taken[1]) {
    refuse(messages::endless_explosion, call.span, {name});
  }
  scope.act(call.span, "roll dice");
  Node test = check_test(scope, taken[0], pool.type.item());
  Node amount = taken[1] ? check_as(scope, taken[1], Is::integer)
                         : literal(Is::integer, call.span, std::numeric_limits<std::int64_t>::max());
  const StepKind kind = name == "reroll"    ? StepKind::reroll
                        : name == "explode" ? StepKind::explode
                                            : StepKind::compound;
  Node node = step(kind, std::move(pool), std::move(amount), call.span);
  node.children.push_back(std::move(test));
  return node;
}

}  // namespace

std::pair<Node, Type> check_die(Scope& scope, const ast::Expr& sides) {
  const Symbol* symbol = find_declared(scope, sides);
  if (symbol != nullptr && symbol->kind == Names::die) {
    scope.context.finish(scope.context.pending_dice.at(symbol->id));
    return {with_id(symbol->id, make_node(Does::custom_die, Is::integer, sides->span)),
            scope.model.dice[symbol->id].face};
  }
  Node count = check_as(scope, sides, Is::integer);
  if (count.is(Does::literal) && count.numerator < 1) {
    refuse(messages::die_without_sides, sides->span, {std::to_string(count.numerator)});
  }
  return {std::move(count), Is::integer};
}

Node check_dice(Scope& scope, const ast::Dice& dice, Span span) {
  scope.act(span, "roll dice");
  Node count = dice.count ? check_as(scope, dice.count, Is::integer) : literal(Is::integer, span, 1);
  auto [die, face] = check_die(scope, dice.sides);
  Node pool = make_node(Does::dice, Type(Is::pool, face), span, std::move(count), std::move(die));
  if (!dice.count && face.is(Is::choice)) {
    return make_node(Does::pool_total, face, span, std::move(pool));
  }
  return pool;
}

Node check_pool_method(Scope& scope, Node pool, const MethodCall& call) {
  const std::string& name = call.name.text;
  const Type face = pool.type.item();
  if (name == "count" || name == "score") {
    return check_total(scope, std::move(pool), call);
  }
  if (name == "highest" || name == "lowest") {
    const ast::Expr kept = call.take({"n"})[0];
    return step(name == "highest" ? StepKind::highest : StepKind::lowest, std::move(pool),
                kept ? check_as(scope, kept, Is::integer) : literal(Is::integer, call.span, 1), call.span);
  }
  if (name == "reroll" || name == "explode" || (name == "compound" && face.is(Is::integer))) {
    return check_more_dice(scope, std::move(pool), call);
  }
  if (name == "size" || name == "sorted" || (name == "sum" && face.is(Is::integer))) {
    call.take();
    const Does kind = name == "size" ? Does::pool_size : name == "sum" ? Does::pool_total : Does::pool_sorted;
    return make_node(kind, name == "sorted" ? list_of(face) : Is::integer, call.span, std::move(pool));
  }
  std::vector<std::string> known{"size", "count", "score", "highest", "lowest", "reroll", "explode", "sorted"};
  if (face.is(Is::integer)) {
    known.insert(known.end(), {"sum", "compound"});
  }
  refuse_method(scope, pool, call.name, known);
}

}  // namespace drillbook::check
