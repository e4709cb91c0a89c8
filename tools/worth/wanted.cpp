#include "tools/worth/wanted.h"

#include <algorithm>

#include "compiler/check/model.h"
#include "compiler/syntax/loose_key.h"
#include "tools/worth/messages.h"

namespace drillbook::worth {
namespace {

bool add_named(Compilation& compilation, const std::string& name, Wanted& wanted) {
  const check::Model& model = compilation.model();
  std::vector<std::string> known;
  bool is_found = false;
  for (int id = 0; id < std::ssize(model.units); ++id) {
    const check::Unit& unit = model.units[id];
    known.insert(known.end(), {unit.id, unit.name});
    if (is_spelling_of(name, {unit.id, unit.name, unit.title})) {
      wanted.units.insert(id);
      is_found = true;
    }
  }
  for (int id = 0; id < std::ssize(model.rules); ++id) {
    const check::Rule& rule = model.rules[id];
    if (rule.record == check::no_id) {
      continue;
    }
    known.push_back(rule.name);
    if (is_spelling_of(name, {rule.name, rule.title})) {
      wanted.rules.insert(id);
      is_found = true;
    }
  }
  if (!is_found) {
    compilation.diagnostics
        .report(messages::unknown_name, {},
                {name, "unit, option or rule for units", "Name nothing to price every unit and option."})
        .suggest(name, known);
  }
  return is_found;
}

}  // namespace

bool is_spelling_of(const std::string& typed, const std::vector<std::string>& names) {
  const std::string key = loose_key(typed);
  return !key.empty() &&
         std::any_of(names.begin(), names.end(), [&](const std::string& name) { return loose_key(name) == key; });
}

std::optional<Wanted> wanted_by(Compilation& compilation, const std::vector<std::string>& names, bool with_every_rule) {
  const check::Model& model = compilation.model();
  Wanted wanted{.is_named = !names.empty()};
  for (const std::string& name : names) {
    if (!add_named(compilation, name, wanted)) {
      return std::nullopt;
    }
  }
  for (int id = 0; names.empty() && id < std::ssize(model.units); ++id) {
    wanted.units.insert(id);
  }
  for (int id = 0; id < std::ssize(model.rules); ++id) {
    const check::Rule& rule = model.rules[id];
    const bool is_special = rule.record != check::no_id && rule.kind != ast::Rule::Kind::profile;
    if (rule.can_be_bought ? names.empty() && rule.kind != ast::Rule::Kind::profile : with_every_rule && is_special) {
      wanted.rules.insert(id);
    }
  }
  return wanted;
}

}  // namespace drillbook::worth
