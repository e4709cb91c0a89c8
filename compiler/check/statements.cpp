#include "compiler/check/statements.h"

#include <algorithm>

#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/check/narrowing.h"

namespace drillbook::check {
namespace {

struct KeepDice {
  Span name;
};

bool can_break(const Node& statement) {
  if (statement.is(Does::block) || statement.is(Does::branch)) {
    return std::any_of(statement.children.begin(), statement.children.end(), can_break);
  }
  return statement.is(Does::leave_loop);
}

struct StatementChecker {
  Scope& scope;
  Span span;
  std::size_t first_name;  // Of the block that the statement stands in.

  Node operator()(const ast::Assign& assignment) const { return check_assignment(scope, assignment, span); }
  Node operator()(const ast::Say& say) const {
    return make_node(Does::say, {}, span, check_message(scope, say.message, span));
  }

  Node operator()(const ast::Let& let) const {
    for (std::size_t i = first_name; i < scope.names.size(); ++i) {
      if (scope.names[i].first == let.name.text && scope.names[i].second != no_id) {
        refuse(make_diagnostic(messages::named_twice, let.name.span, {let.name.text})
                   .also(scope.model.locals[scope.names[i].second].span, "it is first named here"));
      }
    }
    Node value = let.type ? check_as(scope, let.value, resolve_type(scope.context, *let.type, Dice::allowed))
                          : check_initial(let);
    const int local = scope.declare(let.name, value.type, let.is_var);
    if (value.is(Does::convert) && !value[0].type.is(Is::optional)) {
      note_assignment(scope, scope.read_local(local, span), true);
    }
    return with_id(local, make_node(Does::let, {}, span, std::move(value)));
  }

  Node check_initial(const ast::Let& let) const {
    Node value = check_expression(scope, let.value);
    if (value.type.is(Is::nothing)) {
      refuse_type(scope, value, "a value");
    }
    if (!let.is_var) {
      return value;
    }
    if (value.type.mentions(Is::unknown)) {
      refuse(messages::var_needs_type, let.name.span,
             {let.name.text, value.type.is(Is::list) ? "[int] = []" : "int? = none"});
    }
    const Type number = settled(value.type);
    if (number == value.type) {
      return value;
    }
    const bool keeps_dice = scope.context.dice_vars[{let.name.span.file, let.name.span.begin}];
    return keeps_dice ? std::move(value) : coerce(scope, std::move(value), number);
  }

  Node operator()(const ast::If& branch) const {
    Node condition = check_condition(branch.condition);
    const std::vector<std::string> before = scope.facts;
    assume(scope, condition, true);
    Node then = check_block(scope, branch.then, span);
    const std::vector<std::string> after_then = std::exchange(scope.facts, before);
    assume(scope, condition, false);
    Node otherwise = check_block(scope, branch.otherwise, span);
    if (scope.facts != after_then && !always_leaves(then)) {
      if (always_leaves(otherwise)) {
        scope.facts = after_then;
      }
      join_facts(scope, after_then);
    }
    return make_node(Does::branch, {}, span, std::move(condition), std::move(then), std::move(otherwise));
  }

  /// A faulty condition still lets the blocks that it governs be checked, unless they may lean on what it proves.
  Node check_condition(const ast::Expr& expression) const {
    Node condition = literal(Is::truth, span, 0);
    if (!scope.context.attempt([&] { condition = check_as(scope, expression, Is::truth); }) &&
        scope.context.sources.text(expression->span).find("none") != std::string_view::npos) {
      refuse_quietly();
    }
    return condition;
  }

  Node check_loop_body(const ast::Block& body, const Node& condition) const {
    const std::vector<std::string> before = scope.facts;
    const Restore loops(scope.loops, scope.loops + 1);
    assume(scope, condition, true);
    Node block = check_block(scope, body, span);
    join_facts(scope, before);
    return block;
  }

  Node operator()(const ast::While& loop) const {
    Node condition = check_condition(loop.condition);
    Node body = check_loop_body(loop.body, condition);
    if (!can_break(body)) {
      assume(scope, condition, false);
    }
    return make_node(Does::loop, {}, span, std::move(condition), std::move(body));
  }

  Node operator()(const ast::For& loop) const {
    Node list = check_expression(scope, loop.list);
    if (list.type.is(Is::pool)) {
      const Type faces = list_of(list.type.item());
      list = make_node(Does::pool_sorted, faces, loop.list->span, std::move(list));
    }
    if (!list.type.is(Is::list)) {
      ask_to_keep_dice(scope, list);
      refuse_type(scope, list, "a list, a range such as 1..6, or a pool", list.type.present());
    }
    const InnerNames inner(scope);
    const int local = scope.declare(loop.name, list.type.item());
    Node where = loop.where ? check_condition(loop.where) : literal(Is::truth, span, 1);
    Node body = check_loop_body(loop.body, where);
    if (loop.where) {
      body = make_node(
          Does::block, {}, span,
          make_node(Does::branch, {}, span, std::move(where), std::move(body), make_node(Does::block, {}, span)));
    }
    return with_id(local, make_node(Does::for_each, {}, span, std::move(list), std::move(body)));
  }

  Node operator()(const ast::Break& /*statement*/) const {
    if (scope.loops == 0) {
      refuse(messages::break_outside_loop, span);
    }
    return make_node(Does::leave_loop, {}, span);
  }

  Node operator()(const ast::Return& statement) const {
    if (!scope.returns && statement.value) {
      Node value = check_value(scope, statement.value);
      scope.returns = value.type;
      return make_node(Does::give_back, {}, span, std::move(value));
    }
    const Type wanted = scope.returns.value_or(Type());
    if (wanted.is(Is::nothing) && statement.value) {
      refuse(messages::returns_unwanted_value, span);
    }
    if (!wanted.is(Is::nothing) && !statement.value) {
      refuse(messages::returns_no_value, span, {scope.model.describe(wanted)});
    }
    if (!statement.value) {
      return make_node(Does::give_back, {}, span);
    }
    Node value = check_roundable(scope, statement.value, wanted, scope.rounds_result);
    scope.returned_ratio |= value.type != wanted;
    return make_node(Does::give_back, {}, span, std::move(value));
  }

  Node operator()(const ast::Require& requirement) const {
    Node condition = check_as(scope, requirement.condition, Is::truth);
    Node message = check_message(scope, requirement.message, span);
    assume(scope, condition, true);
    return make_node(Does::require, {}, span, std::move(condition), std::move(message));
  }

  Node operator()(const ast::Evaluate& statement) const {
    Node node = check_expression(scope, statement.expression);
    const bool is_step = node.is(Does::call) && scope.model.routines[node.id].kind >= Routine::Kind::procedure;
    if (!is_step && !node.type.is(Is::nothing) && !node.is(Does::draw)) {
      refuse(messages::result_unused, span, {scope.context.quote(span)});
    }
    return node;
  }

  Node check_carrier(const ast::Expr& expression, const std::string& action) const {
    scope.act(span, action);
    return check_as_unit(scope, expression);
  }

  Node operator()(const ast::Gain& gain) const {
    Context& context = scope.context;
    Node unit = check_carrier(gain.unit, "give a rule");
    Node carry = check_carry(scope, gain.rule, unit.type.id);
    Rule& rule = scope.model.rules[carry.id];
    int field = rule.carried_field;
    if (!gain.lasting.empty()) {
      const int period = context.resolve(gain.lasting, Names::period);
      if (!rule.lent_fields.contains(period)) {
        rule.lent_fields[period] = context.add_hidden_field(carry.id, Is::truth, period);
      }
      field = rule.lent_fields[period];
    }
    return with_id(field, make_node(Does::gain, {}, span, std::move(unit), std::move(carry)));
  }

  Node operator()(const ast::Lose& lose) const {
    Node unit = check_carrier(lose.unit, "take a rule away");
    const int rule = resolve_rule_for(scope.context, lose.rule, unit.type.id);
    return with_id(rule, make_node(Does::lose, {}, span, std::move(unit)));
  }

  Node operator()(const ast::EndPeriod& end) const {
    scope.act(span, "end a period");
    return with_id(scope.context.resolve(end.period, Names::period), make_node(Does::end_period, {}, span));
  }

  void require_example(const std::string& word) const {
    if (!scope.is_example) {
      refuse(messages::only_in_examples, span, {word});
    }
  }

  Node operator()(const ast::ScriptDice& script) const {
    require_example("dice");
    const Restore<std::string> pure(scope.pure_place, "a list of faces");
    Node node = make_node(Does::script, {}, span);
    for (const ast::Expr& expression : script.faces) {
      Node face = check_value(scope, expression);
      node.children.push_back(face.type.is(Is::choice) ? std::move(face) : coerce(scope, std::move(face), Is::integer));
    }
    return node;
  }

  Node operator()(const ast::Expect& expectation) const {
    require_example("expect");
    if (expectation.refusal) {
      return make_node(Does::refusal, {}, span, check_expression(scope, expectation.condition),
                       scope.context.text(*expectation.refusal, span));
    }
    Node condition = check_as(scope, expectation.condition, Is::truth);
    assume(scope, condition, true);
    return make_node(Does::expect, {}, span, std::move(condition));
  }
};

/// Several `dice` lines in a row make one script.
void add_statement(Node& block, Node statement) {
  if (statement.is(Does::script) && !block.children.empty() && block.children.back().is(Does::script)) {
    std::vector<Node>& faces = block.children.back().children;
    faces.insert(faces.end(), statement.children.begin(), statement.children.end());
  } else {
    block.children.push_back(std::move(statement));
  }
}

Node check_statements(Scope& scope, const ast::Block& statements, Span span) {
  const InnerNames inner(scope);
  Node block = make_node(Does::block, {}, span);
  for (const ast::Statement& statement : statements) {
    const StatementChecker checker{scope, statement.span, inner.first()};
    if (scope.context.attempt([&] { add_statement(block, std::visit(checker, statement.node)); })) {
      continue;
    }
    ++scope.refused_statements;
    if (const auto* let = std::get_if<ast::Let>(&statement.node)) {
      scope.names.emplace_back(let->name.text, no_id);
    }
  }
  return block;
}

}  // namespace

Node check_block(Scope& scope, const ast::Block& block, Span span) {
  const std::vector<std::string> facts = scope.facts;
  while (true) {
    try {
      return check_statements(scope, block, span);
    } catch (const KeepDice& request) {
      const auto declares_it = [&](const ast::Statement& statement) {
        const auto* let = std::get_if<ast::Let>(&statement.node);
        return let != nullptr && let->name.span == request.name;
      };
      if (std::none_of(block.begin(), block.end(), declares_it)) {
        throw;
      }
      scope.facts = facts;
    }
  }
}

bool always_leaves(const Node& statement) {
  switch (statement.kind) {
    case Does::give_back:
    case Does::leave_loop: return true;
    case Does::block: return std::any_of(statement.children.begin(), statement.children.end(), always_leaves);
    case Does::branch: return always_leaves(statement[1]) && always_leaves(statement[2]);
    case Does::loop: return statement[0].is(Does::literal) && statement[0].numerator == 1 && !can_break(statement[1]);
    case Does::require: return statement[0].is(Does::literal) && statement[0].numerator == 0;
    default: return false;
  }
}

void ask_to_keep_dice(const Scope& scope, const Node& value) {
  if (!value.is(Does::local)) {
    return;
  }
  const Span name = scope.model.locals[value.id].span;
  const auto var = scope.context.dice_vars.find({name.file, name.begin});
  if (var != scope.context.dice_vars.end() && !var->second) {
    var->second = true;
    throw KeepDice{name};
  }
}

}  // namespace drillbook::check
