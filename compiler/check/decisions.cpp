#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

Decision::Preference check_preference(Scope& scope, const ast::Preference& preference, bool has_candidates) {
  if (preference.kind == ast::Preference::Kind::when) {
    return {check_as(scope, preference.value, Is::truth)};
  }
  if (!has_candidates) {
    refuse(messages::whether_has_no_order, preference.value->span);
  }
  Node key = check_value(scope, preference.value);
  if (!key.type.is_ordered()) {
    refuse_type(scope, key, "a number, distance or enum", key.type.present());
  }
  return {std::move(key), preference.kind == ast::Preference::Kind::lowest};
}

}  // namespace

void check_decision(Context& context, const ast::Decision& syntax, int routine) {
  Routine& checked = context.model.routines[routine];
  Scope scope = scope_within(context, checked);
  scope.act(checked.span, "decide");
  scope.pure_place = "a decision";
  Decision decision;
  checked.result = Is::truth;
  if (syntax.chooser) {
    decision.chooser = check_value(scope, syntax.chooser);
  }
  if (syntax.from) {
    decision.from = check_value(scope, syntax.from);
    if (!decision.from.type.is(Is::list)) {
      refuse_type(scope, decision.from, "a list", decision.from.type.present());
    }
    const Type item = decision.from.type.item();
    decision.candidate = scope.declare(syntax.candidate, item);
    decision.where = check_pure_condition(scope, syntax.where, "a decision");
    const bool always_has_one = !syntax.where && decision.from.is(Does::list) && !decision.from.children.empty();
    checked.result = always_has_one ? item : optional_of(item);
  }
  for (const ast::Preference& preference : syntax.preferences) {
    context.attempt(
        [&] { decision.preferences.push_back(check_preference(scope, preference, syntax.from != nullptr)); });
  }
  checked.decision = std::move(decision);
}

}  // namespace drillbook::check
