#include "compiler/lower/entries.h"

#include <algorithm>

#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

/// Whether nothing but its price could bring the rule into an answer.
bool has_no_effect(const check::Model& model, int rule) {
  const auto is_its = [&](const auto& effect) {
    const bool is_price =
        effect.guard.needs_field != no_id && effect.guard.needs_field == model.rules[rule].bought_field;
    return effect.guard.rule == rule && !is_price;
  };
  return std::ranges::none_of(model.routines, [&](const check::Routine& routine) {
    return std::ranges::any_of(routine.modifiers, is_its) || std::ranges::any_of(routine.triggers, is_its) ||
           (routine.roll && std::ranges::any_of(routine.roll->rerolls, is_its));
  });
}

}  // namespace

void evaluate_entry(Lowering& l, const Node& entry, Entries& entries) {
  if (entry.is(Does::carry)) {
    l.found.rules.insert(entry.id);
    // What is assumed of such a rule is that it does nothing, and that bears on every answer about its carrier.
    if (const check::Rule& rule = l.model.rules[entry.id];
        !rule.assumptions.empty() && has_no_effect(l.model, entry.id)) {
      rest_on(l, rule);
    }
    entries.carries.push_back(&entry);
    for (const Node& parameter : entry.children) {
      evaluate_entry(l, parameter, entries);
    }
  } else if (entry.is(Does::setting) && is_in_play(l, l.model.fields[entry.id].rule)) {
    entries.settings[entry.id] = evaluate(l, entry[0]);
  }
}

Entries evaluate_entries(Lowering& l, const std::vector<Node>& nodes) {
  Entries entries;
  for (const Node& entry : nodes) {
    evaluate_entry(l, entry, entries);
  }
  return entries;
}

void apply_entries(Lowering& l, const Entries& entries, Operand unit) {
  for (const auto& [field, value] : entries.settings) {
    store_field(l, field, unit, value);
  }
  for (const Node* carry : entries.carries) {
    store_field(l, l.model.rules[carry->id].carried_field, unit, word_value(Is::truth, 1));
  }
}

}  // namespace drillbook::lower
