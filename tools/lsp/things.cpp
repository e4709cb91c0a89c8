#include "tools/lsp/things.h"

#include <algorithm>
#include <utility>

namespace drillbook::lsp {
namespace {

using check::Is;
using check::Names;
using check::no_id;

Thing named_thing(Thing::Kind kind, const check::Named& named, std::string what, int id = no_id) {
  return {kind, named.name, std::move(what), named.span, named.title, named.assumptions, id};
}

Thing field_thing(const check::Model& model, int id) {
  const check::Field& field = model.fields[id];
  const std::string owner = field.rule != no_id     ? model.rules[field.rule].name
                            : field.record != no_id ? model.records[field.record].name
                                                    : "the game";
  const std::string sort = field.is_state ? "state" : field.stat != no_id ? "a stat" : "a field";
  return named_thing(Thing::Kind::field, field, sort + " of " + owner + ": " + model.describe(field.type), id);
}

Thing routine_thing(const check::Context& context, int routine) {
  const check::Routine& named = context.model.routines[routine];
  const bool has_result = !named.result.is(Is::nothing) && !named.roll;
  return named_thing(Thing::Kind::routine, named,
                     context.describe({Names::routine, routine}) +
                         (has_result ? " that gives " + context.model.describe(named.result) : ""),
                     routine);
}

Thing symbol_thing(const check::Context& context, const check::Symbol& symbol) {
  using Kind = Thing::Kind;
  const check::Model& model = context.model;
  const int id = symbol.id;
  const auto as = [&](Kind kind, const check::Named& named, int record = no_id, const std::string& joint = {}) {
    return named_thing(kind, named,
                       context.describe(symbol) + (record == no_id ? "" : joint + model.records[record].name), id);
  };
  switch (symbol.kind) {
    case Names::enumeration: return as(Kind::type, model.enums[id]);
    case Names::record: return as(Kind::type, model.records[id]);
    case Names::measure: return as(Kind::other, model.measures[id]);
    case Names::die: return as(Kind::other, model.dice[id]);
    case Names::period: return as(Kind::other, model.periods[id]);
    case Names::state: return field_thing(model, id);
    case Names::army: return as(Kind::other, model.armies[id]);
    case Names::routine: return routine_thing(context, id);
    case Names::rule: return as(Kind::rule, model.rules[id], model.rules[id].record, " for ");
    case Names::category: return as(Kind::other, model.categories[id], model.categories[id].record, " for ");
    case Names::unit: return as(Kind::unit, model.units[id], model.units[id].record, " of the type ");
    case Names::limit: return as(Kind::other, model.limits[id]);
    case Names::broken: break;
  }
  return {};
}

}  // namespace

void operator+=(Things& things, const Things& more) { things.insert(things.end(), more.begin(), more.end()); }

const check::Symbol* symbol_named(const check::Context& context, std::string_view name, std::optional<Names> kind) {
  const auto found = context.symbols.find(std::string(name));
  if (found == context.symbols.end() || found->second.kind == Names::broken) {
    return nullptr;
  }
  return !kind || found->second.kind == *kind ? &found->second : nullptr;
}

Thing local_thing(const check::Model& model, int local) {
  const check::Local& named = model.locals[local];
  return {Thing::Kind::local, named.name, model.describe(named.type), named.span, {}, {}, local};
}

Things field_things(const check::Model& model, const std::vector<int>& fields) {
  Things things;
  for (const int field : fields) {
    things.push_back(field_thing(model, field));
  }
  return things;
}

Things member_things(const check::Model& model, const check::Type& type) {
  if (type.is(Is::optional) || type.is(Is::list)) {
    return member_things(model, type.item());
  }
  Things things;
  if (type.is(Is::choice)) {
    for (const check::Named& member : model.enums[type.id].members) {
      things.push_back(named_thing(Thing::Kind::member, member, "a member of " + model.enums[type.id].name));
    }
  }
  return things;
}

Things declared_things(const check::Context& context, std::initializer_list<Names> kinds) {
  Things things;
  for (const auto& [name, symbol] : context.symbols) {
    if (std::find(kinds.begin(), kinds.end(), symbol.kind) != kinds.end()) {
      things.push_back(symbol_thing(context, symbol));
    }
  }
  std::ranges::sort(things, {}, &Thing::name);
  return things;
}

Things routine_things(const check::Context& context, std::initializer_list<check::Routine::Kind> kinds) {
  Things things = declared_things(context, {Names::routine});
  std::erase_if(things, [&](const Thing& thing) {
    return std::find(kinds.begin(), kinds.end(), context.model.routines[thing.id].kind) == kinds.end();
  });
  return things;
}

Things carried_things(const check::Context& context, int record) {
  Things things = declared_things(context, {Names::rule});
  std::erase_if(things, [&](const Thing& thing) {
    const int carrier = context.model.rules[thing.id].record;
    return carrier == no_id || (record != no_id && carrier != record);
  });
  return things;
}

Things global_things(const check::Context& context) {
  Things things = declared_things(context, {Names::routine, Names::state, Names::unit, Names::army});
  for (int id = 0; id < std::ssize(context.model.enums); ++id) {
    things += member_things(context.model, {Is::choice, id});
  }
  things += declared_things(context, {Names::enumeration, Names::record, Names::rule, Names::category, Names::die,
                                      Names::period, Names::measure, Names::limit});
  return things;
}

Things roll_parts(const check::Context& context, const check::Roll& roll) {
  Things things;
  for (const auto& [name, part] : {std::pair{"dice", roll.dice},
                                   {"needed", roll.needed},
                                   {"bonus", roll.bonus},
                                   {"succeeds", roll.succeeds},
                                   {"score", roll.score}}) {
    if (part != no_id) {
      things.emplace_back(routine_thing(context, part)).name = name;
    }
  }
  return things;
}

Things plain_things(Thing::Kind kind, const std::vector<std::string>& names, const std::string& what) {
  Things things;
  for (const std::string& name : names) {
    things.push_back({kind, name, what});
  }
  return things;
}

}  // namespace drillbook::lsp
