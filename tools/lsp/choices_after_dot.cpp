#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "tools/lsp/choices.h"

namespace drillbook::lsp {
namespace {

using check::Is;
using check::Names;

/// The checker says which of these a list, pool or roll has.
Things method_things(Site& site, const check::Type& type) {
  Things things;
  for (const char* method :
       {"size",   "sum",     "count",     "first",   "last",      "min",      "max",   "where", "any",     "all",
        "map",    "sorted",  "sorted_by", "pick",    "add",       "remove",   "draw",  "score", "highest", "lowest",
        "reroll", "explode", "compound",  "natural", "successes", "failures", "bonus", "needed"}) {
    bool is_known = true;
    site.context.attempt([&] {
      try {
        check::check_method(site.scope, check::make_node(check::Does::none, type, site.name),
                            {{method, site.name}, {}, site.name});
      } catch (const check::Refusal& refusal) {
        is_known = !refusal.diagnostic || refusal.diagnostic->code != messages::unknown_method.code;
        throw;
      }
    });
    if (is_known) {
      things.push_back({Thing::Kind::built_in, method, "built into " + site.context.model.describe(type)});
    }
  }
  return things;
}

Things units_of_army(const check::Context& context, int army) {
  Things things = declared_things(context, {Names::unit});
  std::erase_if(things, [&](const Thing& unit) { return context.model.units[unit.id].army != army; });
  for (Thing& unit : things) {
    unit.name = context.model.units[unit.id].id;
  }
  return things;
}

Things parts_of_value(Site& site, const check::Type& type) {
  const check::Model& model = site.context.model;
  const check::Type& present = type.present();
  Things things;
  if (present.is(Is::unit) || present.is(Is::record)) {
    things = field_things(model, model.records[present.id].fields);
    for (const Thing& rule : carried_things(site.context, present.id)) {
      if (!model.rules[rule.id].fields.empty()) {
        things.push_back(rule);
      }
    }
  } else if (present.is(Is::list) || present.is(Is::pool) || present.is(Is::roll)) {
    things = method_things(site, present);
  } else if (present.is(Is::choice)) {
    things.push_back({Thing::Kind::built_in, "name", "the member's title"});
  }
  if (type.is(Is::optional)) {
    things.push_back({Thing::Kind::built_in, "otherwise", "the value, or another in place of none"});
  }
  return things;
}

}  // namespace

Things choices_after_dot(Site& site) {
  const check::Model& model = site.context.model;
  const std::size_t dot = site.words().size() - 1;
  if (const check::Symbol* owner = site.symbol_before(dot)) {
    if (owner->kind == Names::army) {
      return units_of_army(site.context, owner->id);
    }
    if (owner->kind == Names::enumeration) {
      return member_things(model, {Is::choice, owner->id});
    }
    if (owner->kind == Names::record) {
      return field_things(model, model.records[owner->id].fields);
    }
    if (owner->kind == Names::routine && model.routines[owner->id].roll && site.holds_effects()) {
      return roll_parts(site.context, *model.routines[owner->id].roll);
    }
  }
  const check::Type type = site.type_before(dot);
  const check::Symbol* rule = symbol_named(site.context, site.words().back(2).text, Names::rule);
  return type.is(Is::nothing) && rule != nullptr ? field_things(model, model.rules[rule->id].fields)
                                                 : parts_of_value(site, type);
}

}  // namespace drillbook::lsp
