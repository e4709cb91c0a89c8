// Army limits.
#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"

namespace drillbook::check {
namespace {

/// The unit that a name means, given in full or by its id alone.
const Unit* find_unit(const Model& model, const std::string& name, const Symbol* symbol) {
  if (symbol != nullptr && symbol->kind == Names::unit && model.units[symbol->id].record != no_id &&
      name.find('.') != std::string::npos) {
    return &model.units[symbol->id];
  }
  for (const Unit& unit : model.units) {
    if ((unit.name == name || unit.id == name) && unit.record != no_id) {
      return &unit;
    }
  }
  return nullptr;
}

Selection check_selection(Scope& scope, const ast::Selection& syntax) {
  const Model& model = scope.model;
  const ast::Name& subject = syntax.subject;
  const Symbol* symbol = scope.context.find(subject.text);
  const bool is_type = symbol != nullptr && symbol->kind == Names::record && model.records[symbol->id].is_unit;
  const Unit* unit = is_type ? nullptr : find_unit(model, subject.text, symbol);
  if (!is_type && unit == nullptr) {
    scope.context.refuse_unknown(subject, "a unit or a type of unit",
                                 scope.context.names_of({Names::record, Names::unit}));
  }
  Selection selection{is_type ? symbol->id : unit->record, literal(Is::truth, subject.span, 1)};
  const InnerNames inner(scope);
  const Restore facts(scope.facts);
  const Restore self(scope.self, model.records[selection.record].it);
  scope.show(scope.self);
  const Node it = scope.read_local(scope.self, subject.span);
  const auto narrow = [&](Node test) {
    selection.test = combine(scope, ast::Operator::both, std::move(selection.test), std::move(test), subject.span);
  };
  if (!is_type) {
    narrow(test_for_row(scope, it, subject, subject.span));
  }
  if (!syntax.with.empty()) {
    narrow(test_for_rule(scope, it, syntax.with, syntax.with.span));
  }
  if (syntax.where) {
    narrow(check_as(scope, syntax.where, Is::truth));
  }
  return selection;
}

void check_limit(Context& context, const ast::Limit& syntax, Limit& limit) {
  Scope scope(context, context.dependencies.add(limit.name, limit.span), "a limit");
  for (const ast::Name& army : syntax.armies) {
    limit.armies.push_back(context.resolve(army, Names::army));
  }
  limit.in_each = syntax.in_each.text;
  limit.when = check_pure_condition(scope, syntax.when, "a limit");
  if (const ast::Expr& test = syntax.requirement.test) {
    limit.requirement = {check_as(scope, test, Is::truth),
                         check_message(scope, syntax.requirement.message, test->span)};
    return;
  }
  limit.bound = syntax.bound;
  limit.amount = check_as(scope, syntax.amount, Is::ratio);
  limit.counts_points = syntax.counts_points;
  limit.counted = check_selection(scope, syntax.counted);
  if (syntax.per) {
    limit.per = check_as(scope, syntax.per, Is::integer);
  }
  if (syntax.per_selection) {
    limit.per_selection = check_selection(scope, *syntax.per_selection);
  }
}

}  // namespace

void check_limits(Context& context) {
  check_each<ast::Limit>(
      context, [&](const ast::Limit& syntax, int id) { check_limit(context, syntax, context.model.limits[id]); });
}

}  // namespace drillbook::check
