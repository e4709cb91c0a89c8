#include "compiler/check/declarations.h"

#include <algorithm>

#include "compiler/check/constants.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

constexpr std::int64_t most_custom_faces = 10'000;

/// Gives each declaration of one kind an entry in the list, and its name a symbol.
template <class Kind, class List>
void declare_each(Context& context, Names kind, List& list) {
  for_each_declared<Kind>(context, [&](const Kind& /*node*/, const link::Declaration& declaration) {
    const ast::Declaration& syntax = declaration.syntax;
    const int id = static_cast<int>(list.size());
    static_cast<Named&>(list.emplace_back()) = context.name_of(syntax.name, syntax.title.text, syntax.assumptions);
    context.declared_ids[&declaration] = id;
    if (!syntax.name.empty()) {
      context.symbols[syntax.name.text] = {kind, id};
    }
  });
}

void declare_units(Context& context) {
  for (const link::Unit& row : context.ruleset.units) {
    const ast::Name name{row.army.empty() ? row.id.text : row.army + "." + row.id.text, row.id.span};
    context.symbols[name.text] = {Names::unit, static_cast<int>(context.model.units.size())};
    context.model.units.push_back(
        {context.name_of(name, row.title.empty() ? spaced(row.id.text) : row.title, row.assumptions), row.id.text});
  }
}

void check_enum(Context& context, const ast::Enum& syntax, int id) {
  std::vector<ast::Name> names;
  for (const ast::EnumMember& member : syntax.members) {
    const auto rank = static_cast<std::int64_t>(names.size());
    context.enum_members[member.name.text].push_back(literal(Type(Is::choice, id), member.name.span, rank));
    context.model.enums[id].members.push_back(context.name_of(member.name, member.title.text));
    names.push_back(member.name);
  }
  if (names.empty()) {
    refuse(messages::has_no_members, context.model.enums[id].span, {context.model.enums[id].name});
  }
  require_distinct(names);
}

void check_periods(Context& context) {
  std::vector<Period>& periods = context.model.periods;
  if (!context.symbols.contains("game")) {
    context.symbols["game"] = {Names::period, static_cast<int>(periods.size())};
    periods.push_back({{"game", "game"}});
  }
  std::vector<std::vector<int>> inner(periods.size());
  check_each<ast::Period>(context, [&](const ast::Period& syntax, int id) {
    for (const ast::Name& name : syntax.contains) {
      inner[id].push_back(context.resolve(name, Names::period));
    }
  });
  for (std::size_t id = 0; id < periods.size(); ++id) {
    std::vector<int>& all = periods[id].contains;
    all.push_back(static_cast<int>(id));
    for (std::size_t next = 0; next < all.size(); ++next) {
      for (const int period : inner[all[next]]) {
        if (std::find(all.begin(), all.end(), period) == all.end()) {
          all.push_back(period);
        }
      }
    }
  }
}

Scope fixed_scope(Context& context, const Named& owner, const std::string& place) {
  return {context, context.dependencies.add(owner.name, owner.span), place};
}

void check_measure(Context& context, const ast::Measure& syntax, int id) {
  Measure& measure = context.model.measures[id];
  const Restore uses(context.measure_uses);
  Scope scope = fixed_scope(context, measure, "a measure");
  const mpq_class length = constant_of(context, check_as(scope, syntax.length, Is::distance));
  if (length <= 0) {
    refuse(messages::measure_not_positive, syntax.length->span);
  }
  measure.length = constant_node(Is::distance, length, measure.span);
}

void check_custom_die(Context& context, const ast::Die& syntax, int id) {
  CustomDie& die = context.model.dice[id];
  Scope scope = fixed_scope(context, die, "a die");
  const Node faces = check_value(scope, syntax.faces);
  if (!faces.is(Does::list) || !(faces.type.item().is(Is::integer) || faces.type.item().is(Is::choice)) ||
      std::ssize(faces.children) > most_custom_faces) {
    refuse(messages::bad_die_faces, faces.span, {std::to_string(most_custom_faces)});
  }
  die.face = faces.type.item();
  for (const Node& face : faces.children) {
    die.faces.push_back(constant_node(die.face, constant_of(context, face), face.span).numerator);
  }
}

std::optional<Type> built_in_type(const std::string& name) {
  static const std::map<std::string, Is> plain{
      {"int", Is::integer}, {"ratio", Is::ratio}, {"bool", Is::truth}, {"distance", Is::distance}, {"text", Is::text}};
  if (const auto found = plain.find(name); found != plain.end()) {
    return found->second;
  }
  if (name == "digits") {
    return digit_list();
  }
  return name == "pool" ? std::optional(Type(Is::pool, Type(Is::integer))) : std::nullopt;
}

Type resolve_named_type(const Context& context, const ast::Name& name) {
  const Symbol* symbol = context.find(name.text);
  if (symbol != nullptr && symbol->kind == Names::enumeration) {
    return {Is::choice, symbol->id};
  }
  if (symbol != nullptr && symbol->kind == Names::record) {
    return context.model.type_of(symbol->id);
  }
  if (const auto type = built_in_type(name.text)) {
    return *type;
  }
  if (symbol != nullptr) {
    refuse(messages::wrong_kind_of_name, name.span, {name.text, context.describe(*symbol), "a type"});
  }
  std::vector<std::string> known = context.names_of({Names::enumeration, Names::record});
  known.insert(known.end(), {"int", "ratio", "bool", "distance", "text", "digits", "pool"});
  refuse(make_diagnostic(messages::unknown_type, name.span, {name.text, listed(known)}).suggest(name.text, known));
}

}  // namespace

void declare_names(Context& context) {
  Model& model = context.model;
  for_each_declared<ast::Broken>(context, [&](const ast::Broken& /*node*/, const link::Declaration& declaration) {
    if (!declaration.syntax.name.empty()) {
      context.symbols[declaration.syntax.name.text] = {};
    }
  });
  declare_each<ast::Enum>(context, Names::enumeration, model.enums);
  declare_each<ast::Record>(context, Names::record, model.records);
  declare_each<ast::Measure>(context, Names::measure, model.measures);
  declare_each<ast::Die>(context, Names::die, model.dice);
  declare_each<ast::Period>(context, Names::period, model.periods);
  declare_each<ast::Army>(context, Names::army, model.armies);
  declare_each<ast::Routine>(context, Names::routine, model.routines);
  declare_each<ast::Table>(context, Names::routine, model.routines);
  declare_each<ast::Roll>(context, Names::routine, model.routines);
  declare_each<ast::Decision>(context, Names::routine, model.routines);
  declare_each<ast::Rule>(context, Names::rule, model.rules);
  declare_each<ast::Category>(context, Names::category, model.categories);
  declare_each<ast::Limit>(context, Names::limit, model.limits);
  declare_units(context);

  check_each<ast::Enum>(context, [&](const ast::Enum& syntax, int id) { check_enum(context, syntax, id); });
  check_periods(context);
  check_each<ast::Measure>(context, [&](const ast::Measure& syntax, int id) {
    context.pending_measures[id] = {{model.measures[id].name, model.measures[id].span},
                                    [&context, &syntax, id] { check_measure(context, syntax, id); }};
  });
  check_each<ast::Die>(context, [&](const ast::Die& syntax, int id) {
    context.pending_dice[id] = {{model.dice[id].name, model.dice[id].span},
                                [&context, &syntax, id] { check_custom_die(context, syntax, id); }};
  });
}

Type resolve_type(const Context& context, const ast::Type& type, Dice dice) {
  const Type plain = type.item ? list_of(resolve_type(context, *type.item)) : resolve_named_type(context, type.name);
  if (plain.is(Is::pool) && (dice == Dice::refused || type.optional)) {
    refuse(messages::pool_stored, type.name.span);
  }
  return type.optional ? optional_of(plain) : plain;
}

void require_distinct(const std::vector<ast::Name>& names) {
  std::unordered_map<std::string, Span> seen;
  for (const ast::Name& name : names) {
    if (const auto [first, is_new] = seen.emplace(name.text, name.span); !is_new) {
      refuse(
          make_diagnostic(messages::named_twice, name.span, {name.text}).also(first->second, "it is first named here"));
    }
  }
}

void require_roundable(const Context& context, const ast::Layering& layering, const Type& type, Span span) {
  if (layering.rounding != ast::Rounding::none && !type.present().is(Is::integer)) {
    refuse(messages::rounds_what_is_not_int, span, {context.model.describe(type)});
  }
}

}  // namespace drillbook::check
