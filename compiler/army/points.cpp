#include "compiler/army/inspection.h"
#include "compiler/check/expressions.h"

namespace drillbook::army {

using check::Is;
using check::Node;

void inspect_points(const Inspection& inspection) {
  check::Context& context = inspection.context;
  const check::Model& model = context.model;
  const Roster& roster = inspection.roster;
  check::Scope scope(context, context.dependencies.add("", roster.heading));
  const auto change_limit = [&](ast::Change change, Node value) {
    Node place = check::read_field(scope, model.points_limit_field, std::nullopt, roster.heading);
    return with_id(change, make_node(check::Does::assign, {}, roster.heading, std::move(place), std::move(value)));
  };
  inspection.survey.add(
      change_limit(ast::Change::set, check::literal(Is::integer, roster.heading, roster.points_limit.value_or(0))));
  std::optional<Node> fractional_costs;  // Rounded once, as a sum.
  for (std::size_t i = 0; i < roster.entries.size(); ++i) {
    const Entry& entry = roster.entries[i];
    const check::Record& record = model.records[entry.creation.type.id];
    inspection.verdict.lines.push_back(
        {entry.span, model.units[entry.creation.id].name, entry.title, roster.groups[entry.group].title, entry.count});
    const int field = model.find_field(record.fields, "points");
    if (field == check::no_id || !model.fields[field].type.present().is_number()) {
      continue;
    }
    const Node points = check::read_field(scope, field, scope.read_local(record.self, entry.span), entry.span);
    inspection.survey.add(inspection.survey.about_entry(
        i, inspection.survey.report({points}, [&verdict = inspection.verdict, i](const Survey::Facts& facts) {
          verdict.lines[i].points = facts[0].number * verdict.lines[i].count;
          verdict.points += verdict.lines[i].points;
        })));
    if (roster.points_limit) {
      continue;
    }
    const bool is_optional = points.type.is(Is::optional);
    Node each = is_optional ? make_node(check::Does::unwrap, points.type.item(), entry.span, points) : points;
    Node cost = check::combine(scope, ast::Operator::multiply, std::move(each),
                               check::literal(Is::integer, entry.span, entry.count), entry.span);
    Node spending;
    if (cost.type.is(Is::integer)) {
      spending = change_limit(ast::Change::add, std::move(cost));
    } else {
      if (!fractional_costs) {
        fractional_costs = inspection.survey.declare(check::literal(Is::ratio, roster.heading, 0), true);
      }
      spending =
          with_id(ast::Change::add, make_node(check::Does::assign, {}, entry.span, *fractional_costs, std::move(cost)));
    }
    if (is_optional) {
      spending = branch(make_node(check::Does::is_none, Is::truth, entry.span, points), {}, std::move(spending));
    }
    inspection.survey.add(inspection.survey.about_entry(i, std::move(spending)));
  }
  if (fractional_costs) {
    Node whole =
        with_id(ast::Rounding::up, make_node(check::Does::round, Is::integer, roster.heading, *fractional_costs));
    inspection.survey.add(change_limit(ast::Change::add, std::move(whole)));
  }
}

}  // namespace drillbook::army
