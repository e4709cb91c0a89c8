#include "tools/worth/field.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/check/model.h"
#include "compiler/source/spelling.h"
#include "tools/inventory/layers.h"
#include "tools/worth/messages.h"

namespace drillbook::worth {
namespace {

bool has_score(const check::Model& model, const inventory::Fight& fight) {
  return std::any_of(model.routines.begin(), model.routines.end(), [&](const check::Routine& routine) {
    return routine.name == fight.name && (routine.result.is(check::Is::truth) || routine.result.is_number());
  });
}

bool choose_fights(Compilation& compilation, const std::vector<std::string>& names, Field& field) {
  field.fights = inventory::fights_of(compilation);
  std::erase_if(field.fights, [&](const auto& fight) { return !has_score(compilation.model(), fight); });
  if (field.fights.empty()) {
    compilation.diagnostics.report(messages::needs_fight, {});
    return false;
  }
  std::vector<std::string> known;
  known.reserve(field.fights.size());
  for (const inventory::Fight& fight : field.fights) {
    known.push_back(fight.name);
  }
  for (const std::string& name : names) {
    if (!is_spelling_of(name, known)) {
      compilation.diagnostics.report(messages::unknown_name, {},
                                     {name, "fight", fmt::format("The rules have {}.", list_in_words(known, "and"))});
      return false;
    }
  }
  std::erase_if(field.fights, [&](const auto& fight) { return !names.empty() && !is_spelling_of(fight.name, names); });
  return true;
}

/// A variant with two armies of its own is another game, whose prices owe nothing to the armies of its bases.
std::set<std::string> usual_armies(const link::Ruleset& ruleset) {
  std::set<std::string> armies;
  for (const auto& [layer, names] : inventory::armies_by_layer(ruleset)) {
    if (names.size() > 1) {
      armies.clear();
    }
    armies.insert(names.begin(), names.end());
  }
  return armies;
}

/// The army of a unit that was asked for by name always takes part.
bool choose_armies(Compilation& compilation, const Wanted& wanted, const std::vector<std::string>& names,
                   Field& field) {
  const std::vector<check::Named>& declared = compilation.model().armies;
  std::set<std::string> armies = names.empty() ? usual_armies(compilation.ruleset()) : std::set<std::string>();
  for (const std::string& name : names) {
    const auto army = std::find_if(declared.begin(), declared.end(), [&](const check::Named& each) {
      return is_spelling_of(name, {each.name, each.title});
    });
    if (army == declared.end()) {
      compilation.diagnostics.report(messages::unknown_name, {}, {name, "army", "Give an army's id or its title."});
      return false;
    }
    armies.insert(army->name);
  }
  if (wanted.is_named) {
    for (const int unit : wanted.units) {
      armies.insert(field.units[unit].army);
    }
  }
  std::erase_if(field.units, [&](const auto& unit) { return !unit.army.empty() && !armies.contains(unit.army); });
  for (const check::Named& army : declared) {
    if (!armies.contains(army.name)) {
      field.armies_left_out.push_back(army.name);
    }
  }
  return true;
}

bool can_fight(const Field& field, const inventory::Unit& unit) {
  return std::any_of(field.fights.begin(), field.fights.end(), [&](const inventory::Fight& fight) {
    return fight.records[0] == unit.record || fight.records[1] == unit.record;
  });
}

bool sort_into_kinds(Compilation& compilation, const std::optional<std::string>& chosen, Field& field) {
  const check::Model& model = compilation.model();
  std::vector<std::string> known;
  for (const int id : model.records[field.fights.front().records[0]].fields) {
    const check::Field& stat = model.fields[id];
    known.push_back(stat.name);
    const bool fits = chosen ? stat.name == *chosen : !stat.is_state && stat.type.is(check::Is::choice);
    if (fits && field.kind_field.empty()) {
      field.kind_field = stat.name;
    }
  }
  if (chosen && *chosen != "none" && field.kind_field.empty()) {
    compilation.diagnostics
        .report(messages::unknown_name, {}, {*chosen, "field", "Give a field of the units, or `--by none`."})
        .suggest(*chosen, known);
    return false;
  }
  for (const inventory::Unit& unit : field.units) {
    const auto kind = field.kind_field.empty()
                          ? std::nullopt
                          : inventory::value_of(compilation, unit.reference + "." + field.kind_field);
    field.kinds.push_back(kind ? check::spaced(to_text(*kind)) : model.records[unit.record].name);
  }
  return true;
}

/// A row that several armies share counts once. Of too many, an even spread is taken.
std::vector<std::size_t> opponents_in(const Field& field, std::size_t most) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < field.units.size(); ++i) {
    const auto shares_row = [&](std::size_t other) {
      return field.units[other].span == field.units[i].span && field.units[other].id == field.units[i].id;
    };
    if (can_fight(field, field.units[i]) && std::none_of(rows.begin(), rows.end(), shares_row)) {
      rows.push_back(i);
    }
  }
  std::vector<std::size_t> spread(std::min(most, rows.size()));
  for (std::size_t i = 0; i < spread.size(); ++i) {
    spread[i] = rows[(2 * i + 1) * rows.size() / (2 * spread.size())];
  }
  return spread;
}

Entrant entered(Compilation& compilation, Entrant entrant) {
  if (const auto points = inventory::points_of(compilation, entrant.expression)) {
    entrant.points = points->get_d();
  }
  return entrant;
}

bool is_true(Compilation& compilation, const std::string& query) {
  const auto truth = inventory::value_of(compilation, query);
  return truth && truth->number != 0;
}

/// An option is added to each unit that may take it, and a rule is taken from each that has it. If there is no such
/// unit, it is the other way about.
void enter_rule(Compilation& compilation, int id, Field& field) {
  const check::Rule& rule = compilation.model().rules[id];
  const std::size_t before = field.entrants.size();
  for (const bool lacks : {!rule.can_be_bought, rule.can_be_bought}) {
    if (field.entrants.size() > before || (!lacks && !inventory::needs_no_arguments(compilation.model(), rule))) {
      continue;
    }
    for (std::size_t i = 0; i < field.units.size(); ++i) {
      const inventory::Unit& unit = field.units[i];
      if (unit.record != rule.record) {
        continue;
      }
      std::string changed = inventory::with_options(unit, {(lacks ? "not " : "") + rule.name});
      // A unit that may not take the rule is refused, and then this is not true.
      if (is_true(compilation, fmt::format("({0} has {2}) != ({1} has {2})", unit.reference, changed, rule.name))) {
        field.entrants.push_back(entered(compilation, {i, id, lacks, std::move(changed)}));
      }
    }
  }
}

}  // namespace

std::optional<Field> muster(Compilation& compilation, const Wanted& wanted, const Terms& terms) {
  Field field{.units = inventory::units_of(compilation)};
  if (!choose_armies(compilation, wanted, terms.armies, field) || !choose_fights(compilation, terms.fights, field) ||
      !sort_into_kinds(compilation, terms.kind_field, field)) {
    return std::nullopt;
  }
  field.opponents = opponents_in(field, terms.most_opponents);
  for (std::size_t i = 0; i < field.units.size(); ++i) {
    field.entrants.push_back(entered(compilation, {.unit = i, .expression = field.units[i].reference}));
  }
  for (const int rule : wanted.rules) {
    enter_rule(compilation, rule, field);
  }
  return field;
}

}  // namespace drillbook::worth
