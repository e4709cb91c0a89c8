// What may be changed, and how.
#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/check/narrowing.h"
#include "compiler/check/statements.h"

namespace drillbook::check {
namespace {

/// The field that a call reads, if it calls a stat.
int stat_field(const Model& model, const Node& node) {
  return node.is(Does::call) ? model.routines[node.id].field : no_id;
}

bool is_within_result(const Scope& scope, const Node& node) {
  if (node.is(Does::unwrap)) {
    return is_within_result(scope, node[0]);
  }
  if (stat_field(scope.model, node) != no_id) {
    return node[0][0].type.is(Is::record) && is_within_result(scope, node[0][0]);
  }
  return node.is(Does::local) && node.id == scope.result_local;
}

Node check_local_place(Scope& scope, Node value) {
  const Local& local = scope.model.locals[value.id];
  if (value.id == scope.result_local) {
    scope.changes_result = true;
  } else if (!local.is_mutable) {
    refuse(make_diagnostic(messages::not_a_var, value.span, {local.name}).also(local.span, "it is named here"));
  }
  return value;
}

}  // namespace

Node check_place(Scope& scope, Node value) {
  const Model& model = scope.model;
  if (value.is(Does::local)) {
    return check_local_place(scope, std::move(value));
  }
  if (value.is(Does::stored) && !value.children.empty() && value[0].is(Does::create)) {
    refuse(messages::fresh_unit_changed, value.span, {scope.context.quote(value[0].span)});
  }
  if (value.is(Does::stored)) {
    scope.act(value.span, "change " + model.fields[value.id].name);
    return value;
  }
  if (value.is(Does::index) || value.is(Does::unwrap)) {
    value.children[0] = check_place(scope, std::move(value.children[0]));
    return value;
  }
  if (value.is(Does::part) && value.type.is(Is::integer) && is_within_result(scope, value[0])) {
    scope.changes_result = true;
    return value;
  }
  const int field = value.is(Does::printed) ? value.id : stat_field(model, value);
  if (field == no_id) {
    refuse(messages::cannot_be_changed, value.span, {scope.context.quote(value.span)});
  }
  if (!is_within_result(scope, value)) {
    refuse(make_diagnostic(messages::stat_assigned, value.span, {model.fields[field].name})
               .also(model.fields[field].span, "it is declared here"));
  }
  const std::vector<int>& fields = model.records[model.fields[field].record].fields;
  const auto position = std::find(fields.begin(), fields.end(), field) - fields.begin();
  return with_id(position, make_node(Does::part, value.type, value.span, check_place(scope, value[0][0])));
}

Node check_assignment(Scope& scope, const ast::Assign& assignment, Span span) {
  const Node target = check_expression(scope, assignment.target);
  const bool replaces = assignment.change == ast::Change::set;
  Node place = check_place(scope, replaces ? widened(target) : target);
  Node value = check_expression(scope, assignment.value, replaces || place.type.is(Is::list) ? place.type : Type());
  if (replaces) {
    const bool is_present = !value.type.is(Is::optional);
    value = coerce(scope, std::move(value), place.type);
    note_assignment(scope, widened(target), is_present);
  } else {
    const Type number = settled(value.type);
    value = coerce(scope, std::move(value), number);
    coerce(scope, combine(scope, operator_of(assignment.change), target, value, span), place.type);
    note_assignment(scope, widened(target), true);
  }
  return with_id(assignment.change, make_node(Does::assign, {}, span, std::move(place), std::move(value)));
}

}  // namespace drillbook::check
