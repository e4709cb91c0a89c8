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

std::vector<Node> read_row_cells(Scope& scope, int record, const std::vector<link::Cell>& cells, bool& is_sound) {
  std::vector<Node> settings;
  for (const link::Cell& cell : cells) {
    is_sound &= scope.context.attempt([&] {
      read_field_cells(scope, record, cell.column, {cell.text.text, cell.text.span, cell.decimal_comma}, settings);
    });
  }
  return settings;
}

Node check_new_value(Scope& scope, int record, const ast::Setting& given) {
  const int field = resolve_field(scope.context, record, given.field);
  return setting(field, check_as(scope, given.value, scope.model.fields[field].type));
}

/// Sees the fields of a unit as printed.
Scope amendment_scope(Context& context, int record) {
  Scope scope(context, context.model.records[record].vertex, "an amendment");
  scope.set_self(record);
  scope.names.emplace_back("it", scope.self);
  scope.sees_printed_stats = true;
  return scope;
}

/// Whether it makes no sense without the unit's own fields. These therefore never hide a value of the same name.
bool is_relative(Context& context, int record, const ast::Setting& given) {
  const Restore uses(context.measure_uses);
  Scope trial(context, context.dependencies.add("", given.value->span), "a unit's row");
  trial.is_trial = true;
  try {
    check_new_value(trial, record, given);
    return false;
  } catch (const Refusal&) {
    return true;
  }
}

bool is_outdated(const ast::Setting& given, const std::vector<ast::Setting>& all) {
  return std::any_of(&given + 1, all.data() + all.size(),
                     [&](const ast::Setting& later) { return later.field.text == given.field.text; });
}

bool has_relative_setting(Context& context, const link::Unit& row, int record) {
  const auto has_one = [&](const std::vector<ast::Setting>& all) {
    return std::any_of(all.begin(), all.end(), [&](const ast::Setting& given) {
      return !is_outdated(given, all) && is_relative(context, record, given);
    });
  };
  return has_one(row.settings) || std::any_of(row.profiles.begin(), row.profiles.end(),
                                              [&](const link::Profile& profile) { return has_one(profile.settings); });
}

/// Where the value of a field is kept for a profile.
Node in_profile(Context& context, int rule, Node change) {
  Field& field = context.model.fields[change.id];
  if (field.is_state) {
    refuse(messages::state_modified, change.span, {field.name});
  }
  // Not `optional_of`: a stat that the profile sets to none differs from one that it leaves alone.
  const Type kept(Is::optional, field.type);
  if (!field.in_profile.contains(rule)) {
    field.in_profile[rule] = context.add_hidden_field(rule, kept);
    context.dependencies.use(field.vertex, context.model.rules[rule].vertex, change.span);
  }
  return setting(field.in_profile[rule], make_node(Does::wrap, kept, change.span, std::move(change.children[0])));
}

/// Adds the cells of a unit's own row or of a profile's, with variants' settings in the place of those that they
/// change.
void add_settings(Scope& scope, Unit& unit, int profile, const std::vector<link::Cell>& cells,
                  const std::vector<ast::Setting>& amendments, bool keeps_history) {
  Context& context = scope.context;
  const auto placed = [&](Node change) {
    return profile == no_id ? std::move(change) : in_profile(context, profile, std::move(change));
  };
  bool is_sound = true;
  std::vector<Node> settings = read_row_cells(scope, unit.record, cells, is_sound);
  std::transform(settings.begin(), settings.end(), settings.begin(), placed);
  if (keeps_history) {
    unit.printed_cells.insert(unit.printed_cells.end(), settings.begin(), settings.end());
  }
  for (const ast::Setting& given : amendments) {
    if (!keeps_history && is_outdated(given, amendments)) {
      continue;
    }
    is_sound &= context.attempt([&] {
      const bool reads_unit = keeps_history && is_relative(context, unit.record, given);
      Scope own = reads_unit ? amendment_scope(context, unit.record) : scope;
      Node change = placed(check_new_value(own, unit.record, given));
      std::erase_if(settings, [&](const Node& earlier) { return earlier.id == change.id; });
      unit.amendments.push_back({{unit.name, unit.title, change.span},
                                 std::nullopt,
                                 {change},
                                 context.ruleset.layer_of_file.at(given.field.span.file),
                                 reads_unit,
                                 profile});
      settings.push_back(std::move(change));
    });
  }
  if (!is_sound) {
    refuse_quietly();
  }
  unit.entries.insert(unit.entries.end(), settings.begin(), settings.end());
}

/// A relative amendment can read only what has a default, a cell or an amendment in a base.
void require_earlier_values(const Model& model, const Unit& unit, const Amendment& amendment) {
  for_each_node(amendment.changes[0], [&](const Node& read) {
    const bool is_own_field = (read.is(Does::printed) || read.is(Does::stored)) && !read.children.empty() &&
                              read[0].is(Does::local) && read[0].id == model.records[unit.record].self;
    if (!is_own_field || model.fields[read.id].has_default) {
      return;
    }
    const auto& profiles = model.fields[read.id].in_profile;
    const int other = profiles.contains(amendment.profile) ? profiles.at(amendment.profile) : no_id;
    const auto sets_it = [&](const Node& earlier) { return earlier.id == read.id || earlier.id == other; };
    const auto is_inherited = [&](const Amendment& earlier) {
      return sets_it(earlier.changes[0]) && model.builds_on(amendment.layer, earlier.layer);
    };
    if (std::none_of(unit.printed_cells.begin(), unit.printed_cells.end(), sets_it) &&
        std::none_of(unit.amendments.begin(), unit.amendments.end(), is_inherited)) {
      refuse(messages::nothing_to_amend, read.span, {unit.name, model.fields[read.id].name});
    }
  });
}

void add_profile(Scope& scope, Unit& unit, const link::Profile& profile, bool keeps_history) {
  Context& context = scope.context;
  const int rule = resolve_rule_for(context, profile.rule, unit.record);
  const int available = scope.model.rules[rule].available_field;
  if (available == no_id) {
    refuse(messages::wrong_kind_of_name, profile.rule.span, {profile.rule.text, "a rule", "a profile"});
  }
  add_settings(scope, unit, rule, profile.cells, profile.settings, keeps_history);
  if (!profile.title.empty()) {
    const int name = scope.model.records[unit.record].name_field;
    unit.entries.push_back(in_profile(context, rule, setting(name, context.text(profile.title, profile.rule.span))));
  }
  unit.entries.push_back(setting(available, literal(Is::truth, profile.rule.span, 1)));
}

void check_unit(Context& context, const link::Unit& row, int id) {
  Unit& unit = context.model.units[id];
  const Record& record = context.model.records[unit.record];
  Scope scope(context, record.vertex, "a unit's row");
  const bool keeps_history = has_relative_setting(context, row, unit.record);
  for (const link::Profile& profile : row.profiles) {
    context.attempt([&] { add_profile(scope, unit, profile, keeps_history); });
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
  add_settings(scope, unit, no_id, row.cells, row.settings, keeps_history);
  std::stable_sort(unit.amendments.begin(), unit.amendments.end(),
                   [](const Amendment& left, const Amendment& right) { return left.layer < right.layer; });
  for (const Amendment& amendment : unit.amendments) {
    require_earlier_values(context.model, unit, amendment);
  }
  require_fields(context, unit.record, unit.entries, {unit.name, unit.span});
}

void check_amendment(Context& context, const ast::AmendUnit& syntax, const link::Declaration& declaration) {
  const ast::Name& type = declaration.syntax.name;
  const int id = context.resolve(type, Names::record);
  Record& record = context.model.records[id];
  Amendment amendment{context.name_of({"every " + type.text, type.span}, {}, declaration.syntax.assumptions)};
  amendment.layer = declaration.layer;
  Scope scope = amendment_scope(context, id);
  amendment.where = check_pure_condition(scope, syntax.where, "an amendment");
  for (const ast::Setting& given : syntax.settings) {
    context.attempt([&] {
      Node change = check_new_value(scope, id, given);
      if (context.model.fields[change.id].is_state) {
        refuse(messages::every_sets_state, change.span, {context.model.fields[change.id].name, type.text});
      }
      amendment.changes.push_back(std::move(change));
    });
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
