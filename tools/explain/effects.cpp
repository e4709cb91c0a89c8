#include "tools/explain/effects.h"

#include <fmt/core.h>

#include <array>

#include "compiler/lower/remarks.h"

namespace drillbook::explain {
namespace {

int layer_of(ast::Change change, const ast::Layering& layering) {
  if (change == ast::Change::multiply && layering.multiplied_first) {
    return 1;
  }
  return 2 * static_cast<int>(change == ast::Change::subtract ? ast::Change::add : change);
}

}  // namespace

Effects::Effects(const check::Model& model, const Sources& sources) : model(model), sources(sources) {
  for (int id = 0; id < std::ssize(model.routines); ++id) {
    const check::Routine& routine = model.routines[id];
    add_modifiers(id);
    for (const check::Trigger& trigger : routine.triggers) {
      add(Effect::Kind::trigger, trigger.guard, id, (trigger.is_after ? "after " : "before ") + routine.name);
    }
    if (routine.roll) {
      for (const check::Reroll& reroll : routine.roll->rerolls) {
        add(Effect::Kind::reroll, reroll.guard, id, "reroll of " + routine.name);
      }
    }
  }
  for (const check::Rule& rule : model.rules) {
    for (const check::Grant& grant : rule.grants) {
      add(Effect::Kind::grant, grant.guard, check::no_id, "gains " + rule.name);
    }
  }
}

void Effects::add(Effect::Kind kind, const check::Guard& guard, int routine, const std::string& action) {
  const check::Rule& rule = model.rules[guard.rule];
  positions_[&guard] = all_.size();
  by_routine_.emplace(routine, all_.size());
  all_.push_back({kind, &guard, routine, rule.name, rule.title.empty() ? action : rule.title, action});
}

void Effects::add_modifiers(int routine) {
  const check::Routine& target = model.routines[routine];
  std::multimap<int, const check::Modifier*> layers;
  for (const check::Modifier& modifier : target.modifiers) {
    layers.emplace(layer_of(modifier.change, target.layering), &modifier);
  }
  for (const auto& [layer, modifier] : layers) {
    const check::Guard& guard = modifier->guard;
    const bool is_cost = guard.needs_field != check::no_id && guard.needs_field == model.rules[guard.rule].bought_field;
    add(is_cost ? Effect::Kind::cost : Effect::Kind::modifier, guard, routine,
        fmt::format("{} {} {}", target.name, spelling_of(modifier->change),
                    lower::words_at(sources, modifier->value.span)));
    all_.back().change = modifier->change;
  }
}

std::vector<const Effect*> Effects::aimed_at(int routine) const {
  std::vector<const Effect*> aimed;
  for (auto [each, end] = by_routine_.equal_range(routine); each != end; ++each) {
    aimed.push_back(&all_[each->second]);
  }
  return aimed;
}

std::string Effects::cite(const Effect& effect) const {
  return fmt::format("{} ({})", effect.title, citation(effect.guard->span, sources));
}

report::Json Effects::json(const Effect& effect) const {
  report::Json described{
      {"kind", name_of(effect.kind)}, {"rule", effect.rule}, {"title", effect.title}, {"action", effect.action}};
  report::add_place(described, effect.guard->span, sources);
  return described;
}

const char* spelling_of(ast::Change change) {
  constexpr std::array spellings{"=", "+=", "-=", "*=", "at least", "at most", "finally ="};
  return spellings.at(static_cast<std::size_t>(change));
}

const char* name_of(Why why) {
  constexpr std::array names{"not_carried", "other_role", "value_is_none", "not_bought", "not_lasting", "used_up",
                             "when_false",  "no_dice",    "declined",      "overridden", "within_cap"};
  return names.at(static_cast<std::size_t>(why));
}

const char* name_of(Effect::Kind kind) {
  constexpr std::array names{"modifier", "cost", "trigger", "reroll", "grant"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace drillbook::explain
