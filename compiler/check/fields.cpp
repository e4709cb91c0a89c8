// The fields of types, of rules and of the game, and their defaults.
#include <algorithm>

#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

// Records that hold records multiply, and each value in them becomes a variable.
constexpr int most_values_in_a_record = 2000;

void mark_as_unit(Context& context, const std::string& name) {
  const auto symbol = context.symbols.find(name);
  if (symbol != context.symbols.end() && symbol->second.kind == Names::record) {
    context.model.records[symbol->second.id].is_unit = true;
  }
}

/// A type is shared, not copied, if it has state, rules or a units table.
void find_unit_types(Context& context) {
  check_each<ast::Record>(context, [&](const ast::Record& syntax, int id) {
    for (const ast::Field& field : syntax.fields) {
      context.model.records[id].is_unit |= field.is_state;
    }
  });
  check_each<ast::Rule>(context, [&](const ast::Rule& rule, int) { mark_as_unit(context, rule.carrier.text); });
  check_each<ast::Category>(context,
                            [&](const ast::Category& group, int) { mark_as_unit(context, group.carrier.text); });
  for_each_declared<ast::AmendUnit>(context, [&](const ast::AmendUnit&, const link::Declaration& declaration) {
    mark_as_unit(context, declaration.syntax.name.text);
  });
  for (const link::Unit& row : context.ruleset.units) {
    mark_as_unit(context, row.type.text);
  }
}

int declare_field(Context& context, const ast::Field& syntax, int record, int rule) {
  Field field{context.name_of(syntax.name), Is::integer, record, rule, syntax.is_state};
  const bool is_sound = context.attempt([&] {
    field.type = resolve_type(context, syntax.type);
    require_roundable(context, syntax.layering, field.type, syntax.name.span);
    if (!syntax.resets_each.empty()) {
      field.resets_each = context.resolve(syntax.resets_each, Names::period);
      if (!syntax.is_state) {
        refuse(messages::stat_resets, syntax.resets_each.span, {field.name});
      }
    }
    field.has_default = syntax.fallback || field.type.is(Is::optional) || (syntax.is_state && field.type.is(Is::list));
    if (!field.has_default && syntax.is_state && (rule != no_id || record == no_id || field.resets_each != no_id)) {
      refuse(messages::state_needs_start, syntax.name.span, {field.name});
    }
  });
  field.has_default |= !is_sound;
  const int id = context.add_field(std::move(field));
  if (!is_sound) {
    context.broken_fields.insert(id);
  } else if (syntax.fallback) {
    context.unchecked_defaults.emplace_back(id, syntax.fallback);
  }
  return id;
}

void declare_stat(Context& context, int id, const ast::Layering& layering) {
  Field& field = context.model.fields[id];
  const int it = context.model.records[field.record].it;
  field.stat = add_value(context, field, {it}, field.type);
  Routine& stat = context.model.routines[field.stat];
  stat.kind = Routine::Kind::stat;
  stat.layering = layering;
  stat.field = id;
  Node owner = scope_within(context, stat).read_local(it, field.span);
  stat.body = body_returning(with_id(id, make_node(Does::printed, field.type, field.span, std::move(owner))));
  context.dependencies.use(stat.vertex, field.vertex, field.span);
}

/// What every unit knows of itself. A field that the type declares hides one of the same name.
int declare_built_in_field(Context& context, int record, const std::string& name, Node initial) {
  Record& owner = context.model.records[record];
  Field field{{name, name, owner.span}, initial.type, record};
  field.is_hidden = field.has_default = true;
  field.initial = std::move(initial);
  const int id = context.add_field(std::move(field));
  if (!name.empty()) {
    owner.fields.push_back(id);
  }
  return id;
}

void declare_record(Context& context, const ast::Record& syntax, int id) {
  Model& model = context.model;
  Record& record = model.records[id];
  record.self = context.add_local({"self", record.span}, model.type_of(id));
  record.it = context.add_local({"it", record.span}, model.type_of(id));
  record.vertex = context.dependencies.add(record.name, record.span);
  std::vector<ast::Name> names;
  for (const ast::Field& field : syntax.fields) {
    record.fields.push_back(declare_field(context, field, id, no_id));
    if (!field.is_state) {
      declare_stat(context, record.fields.back(), field.layering);
    }
    names.push_back(field.name);
  }
  if (record.is_unit) {
    record.name_field = declare_built_in_field(context, id, "name", context.text(record.title, record.span));
    record.army_field = declare_built_in_field(context, id, "army", context.text("", record.span));
    record.row_field = declare_built_in_field(context, id, "", literal(Is::integer, record.span, no_id));
  }
  require_distinct(names);
}

void declare_rule(Context& context, const ast::Rule& syntax, int id) {
  Model& model = context.model;
  Rule& rule = model.rules[id];
  rule.kind = syntax.kind;
  rule.vertex = context.dependencies.add(rule.name, rule.span);
  rule.conditions_vertex = context.dependencies.add("the 'only if' of " + rule.name, rule.span);
  if (!syntax.category.empty()) {
    const int category = context.resolve(syntax.category, Names::category);
    rule.record = model.categories[category].record;
    if (!syntax.carrier.empty() && context.resolve(syntax.carrier, Names::record) != rule.record) {
      refuse(messages::rule_for_another_type, syntax.category.span,
             {syntax.category.text, model.describe(model.type_of(rule.record)), syntax.carrier.text});
    }
    rule.category = category;
  } else if (!syntax.carrier.empty()) {
    rule.record = context.resolve(syntax.carrier, Names::record);
  }
  const bool is_taken = syntax.kind == ast::Rule::Kind::option || syntax.kind == ast::Rule::Kind::profile;
  if (rule.record == no_id && (is_taken || syntax.costs || !syntax.only_if.empty() || !syntax.parameters.empty())) {
    refuse(messages::needs_a_carrier, rule.span, {rule.name});
  }
  if (rule.record != no_id) {
    rule.carried_field = context.add_hidden_field(id, Is::truth);
    rule.bought_field = syntax.costs ? context.add_hidden_field(id, Is::truth) : no_id;
  }
  if (syntax.kind == ast::Rule::Kind::profile) {
    rule.available_field = context.add_hidden_field(id, Is::truth);
  }
  std::vector<ast::Name> names;
  for (const ast::Parameter& parameter : syntax.parameters) {
    rule.parameters.push_back(
        declare_field(context, {parameter.name, false, parameter.type, {}, parameter.fallback}, rule.record, id));
    names.push_back(parameter.name);
  }
  rule.fields = rule.parameters;
  for (const ast::Field& field : syntax.state) {
    rule.fields.push_back(declare_field(context, field, rule.record, id));
    names.push_back(field.name);
  }
  require_distinct(names);
}

/// What army limits read. It is zero outside an army list.
void declare_points_limit(Context& context) {
  Field field{{"points_limit", "points limit"}, Is::integer};
  field.is_hidden = field.has_default = field.is_state = true;
  context.model.points_limit_field = context.add_field(std::move(field));
  context.symbols.try_emplace("points_limit", Symbol{Names::state, context.model.points_limit_field});
}

void find_types_of_rows(Context& context) {
  for (std::size_t id = 0; id < context.model.units.size(); ++id) {
    const link::Unit& row = context.ruleset.units[id];
    Unit& unit = context.model.units[id];
    const bool is_sound = context.attempt([&] {
      unit.army = row.army.empty() ? no_id : context.resolve({row.army, row.id.span}, Names::army);
      unit.record = context.resolve(row.type, Names::record);
    });
    if (!is_sound) {
      context.symbols[unit.name] = {};
    }
  }
}

/// Finds records that contain themselves, or too much.
class RecordSizes {
 public:
  explicit RecordSizes(const Model& model) : model_(model), sizes_(model.records.size(), unseen) {}

  int size_of(const Type& type) {
    if (type.is(Is::optional) || type.is(Is::list)) {
      return std::min((type.is(Is::list) ? 2 : 1) * size_of(type.item()) + 1, most_values_in_a_record + 1);
    }
    if (!type.is(Is::record)) {
      return 1;
    }
    const Record& record = model_.records[type.id];
    if (sizes_[type.id] == open) {
      refuse(messages::record_holds_itself, record.span, {record.name});
    }
    if (sizes_[type.id] == unseen) {
      const Restore depth(depth_, depth_ + 1);
      sizes_[type.id] = open;
      int size = depth_ > most_values_in_a_record ? depth_ : 1;
      for (std::size_t i = 0; i < record.fields.size() && size <= most_values_in_a_record; ++i) {
        size += size_of(model_.fields[record.fields[i]].type);
      }
      sizes_[type.id] = size;
    }
    if (sizes_[type.id] > most_values_in_a_record) {
      refuse(messages::record_too_large, record.span, {record.name, std::to_string(most_values_in_a_record)});
    }
    return sizes_[type.id];
  }

 private:
  static constexpr int unseen = 0;
  static constexpr int open = -1;
  const Model& model_;
  std::vector<int> sizes_;
  int depth_ = 0;
};

}  // namespace

void declare_fields(Context& context) {
  Model& model = context.model;
  find_unit_types(context);
  check_each<ast::Record>(context, [&](const ast::Record& syntax, int id) { declare_record(context, syntax, id); });
  context.attempt([&] {
    RecordSizes sizes(model);
    for (std::size_t record = 0; record < model.records.size(); ++record) {
      sizes.size_of(model.type_of(static_cast<int>(record)));
    }
  });
  declare_or_break<ast::Category>(context, [&](const ast::Category& syntax, int id) {
    model.categories[id].record = context.resolve(syntax.carrier, Names::record);
  });
  declare_or_break<ast::Rule>(context, [&](const ast::Rule& syntax, int id) { declare_rule(context, syntax, id); });
  for_each_declared<ast::State>(context, [&](const ast::State& state, const link::Declaration& declaration) {
    const int field = declare_field(context, state.field, no_id, no_id);
    static_cast<Named&>(model.fields[field]) = context.name_of(state.field.name, {}, declaration.syntax.assumptions);
    context.symbols[state.field.name.text] = {Names::state, field};
  });
  declare_points_limit(context);
  find_types_of_rows(context);
}

void check_defaults(Context& context) {
  for (const auto& entry : context.unchecked_defaults) {
    Field& field = context.model.fields[entry.first];
    context.attempt([&] {
      Scope scope(context, field.vertex, "a default");
      scope.set_self(field.record);
      scope.rule = field.rule;
      field.initial = check_as(scope, entry.second, field.type);
      field.default_reads_self = reads_local(*field.initial, scope.self);
    });
  }
}

}  // namespace drillbook::check
