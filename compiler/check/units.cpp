// The rows of units tables, and `amend every`.
#include <algorithm>

#include "compiler/check/cells.h"
#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

Node setting(int field, Node value) {
  const Span span = value.span;
  return with_id(field, make_node(Does::setting, {}, span, std::move(value)));
}

/// A row's cells, with a variant's settings in the place of those that they change.
std::vector<Node> read_settings(Scope& scope, int record, const std::vector<link::Cell>& cells,
                                const std::vector<ast::Setting>& amendments) {
  std::vector<Node> settings;
  bool is_sound = true;
  for (const link::Cell& cell : cells) {
    is_sound &= scope.context.attempt([&] {
      read_field_cells(scope, record, cell.column, {cell.text.text, cell.text.span, cell.decimal_comma}, settings);
    });
  }
  for (const ast::Setting& amendment : amendments) {
    is_sound &= scope.context.attempt([&] {
      const int field = resolve_field(scope.context, record, amendment.field);
      std::erase_if(settings, [&](const Node& earlier) { return earlier.id == field; });
      settings.push_back(setting(field, check_as(scope, amendment.value, scope.model.fields[field].type)));
    });
  }
  if (!is_sound) {
    refuse_quietly();
  }
  return settings;
}

void add_profile(Scope& scope, Unit& unit, const link::Profile& profile) {
  Context& context = scope.context;
  const int rule = resolve_rule_for(context, profile.rule, unit.record);
  const int available = scope.model.rules[rule].available_field;
  if (available == no_id) {
    refuse(messages::wrong_kind_of_name, profile.rule.span, {profile.rule.text, "a rule", "a profile"});
  }
  std::vector<Node> settings = read_settings(scope, unit.record, profile.cells, profile.settings);
  if (!profile.title.empty()) {
    settings.push_back(
        setting(scope.model.records[unit.record].name_field, context.text(profile.title, profile.rule.span)));
  }
  for (Node& change : settings) {
    Field& field = scope.model.fields[change.id];
    if (field.is_state) {
      refuse(messages::state_modified, change.span, {field.name});
    }
    // Not `optional_of`: a stat that the profile sets to none differs from one that it leaves alone.
    const Type kept(Is::optional, field.type);
    if (!field.in_profile.contains(rule)) {
      field.in_profile[rule] = context.add_hidden_field(rule, kept);
      context.dependencies.use(field.vertex, scope.model.rules[rule].vertex, change.span);
    }
    unit.entries.push_back(
        setting(field.in_profile[rule], make_node(Does::wrap, kept, change.span, std::move(change.children[0]))));
  }
  unit.entries.push_back(setting(available, literal(Is::truth, profile.rule.span, 1)));
}

void check_unit(Context& context, const link::Unit& row, int id) {
  Unit& unit = context.model.units[id];
  const Record& record = context.model.records[unit.record];
  Scope scope(context, record.vertex, "a unit's row");
  for (const link::Profile& profile : row.profiles) {
    context.attempt([&] { add_profile(scope, unit, profile); });
  }
  for (const ast::Expr& rule : row.rules) {
    context.attempt([&] { unit.entries.push_back(check_carry(scope, rule, unit.record)); });
  }
  unit.entries.push_back(setting(record.name_field, context.text(unit.title, unit.span)));
  unit.entries.push_back(setting(record.army_field, context.text(row.army, unit.span)));
  unit.entries.push_back(setting(record.row_field, literal(Is::integer, unit.span, id)));
  const int own_name = context.model.find_field(record.fields, "name");
  if (own_name != record.name_field && context.model.fields[own_name].type.is(Is::text)) {
    unit.entries.push_back(setting(own_name, context.text(unit.title, unit.span)));
  }
  for (Node& each : read_settings(scope, unit.record, row.cells, row.settings)) {
    if (std::any_of(row.settings.begin(), row.settings.end(), [&](const ast::Setting& given) {
          return given.field.text == context.model.fields[each.id].name;
        })) {
      unit.amendments.push_back(
          {{unit.name, unit.title, each.span}, std::nullopt, {each}, context.ruleset.layer_of_file.at(each.span.file)});
    }
    unit.entries.push_back(std::move(each));
  }
  require_fields(context, unit.record, unit.entries, {unit.name, unit.span});
}

void check_amendment(Context& context, const ast::AmendUnit& syntax, const link::Declaration& declaration) {
  const ast::Name& type = declaration.syntax.name;
  const int id = context.resolve(type, Names::record);
  Record& record = context.model.records[id];
  Amendment amendment{context.name_of({"every " + type.text, type.span}, {}, declaration.syntax.assumptions)};
  amendment.layer = declaration.layer;
  Scope scope(context, record.vertex, "an amendment");
  scope.set_self(id);
  scope.names.emplace_back("it", scope.self);
  scope.sees_printed_stats = true;
  amendment.where = check_pure_condition(scope, syntax.where, "an amendment");
  amendment.changes = read_settings(scope, id, {}, syntax.settings);
  for (const Node& change : amendment.changes) {
    if (context.model.fields[change.id].is_state) {
      refuse(messages::every_sets_state, change.span, {context.model.fields[change.id].name, type.text});
    }
  }
  for (const ast::Expr& rule : syntax.gains) {
    amendment.changes.push_back(check_carry(scope, rule, id));
  }
  for (const ast::Name& rule : syntax.loses) {
    if (!context.was_removed(rule.text)) {
      amendment.changes.push_back(with_id(resolve_rule_for(context, rule, id), make_node(Does::lose, {}, rule.span)));
    }
  }
  record.amendments.push_back(std::move(amendment));
}

}  // namespace

void check_units(Context& context) {
  const std::vector<link::Unit>& rows = context.ruleset.units;
  for (std::size_t id = 0; id < rows.size(); ++id) {
    if (context.model.units[id].record != no_id) {
      context.attempt([&] { check_unit(context, rows[id], static_cast<int>(id)); });
    }
  }
  for_each_declared<ast::AmendUnit>(context, [&](const ast::AmendUnit& syntax, const link::Declaration& declaration) {
    context.attempt([&] { check_amendment(context, syntax, declaration); });
  });
}

}  // namespace drillbook::check
