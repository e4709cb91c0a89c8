#include "tools/scaffold/changes.h"

#include <fmt/core.h>

#include <functional>
#include <map>

#include "compiler/check/model.h"
#include "tools/inventory/units.h"

namespace drillbook::scaffold {
namespace {

/// Each is tried out by running the base's examples, which takes a while.
constexpr std::size_t most_of_a_kind = 3;

/// How often the game's procedures, values and rolls read a field of this name.
std::size_t mentions_of(const Compilation& base, const std::string& field) {
  const std::string word = "." + field;
  std::size_t count = 0;
  for (const link::Declaration& declaration : base.ruleset().declarations) {
    const auto& node = declaration.syntax.node;
    if (std::holds_alternative<ast::Routine>(node) || std::holds_alternative<ast::Roll>(node)) {
      const std::string text = std::string(base.sources.text(declaration.syntax.span)) + " ";
      for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
        count += is_name_letter(static_cast<unsigned char>(text[at + word.size()])) ? 0 : 1;
      }
    }
  }
  return count;
}

void add_stat_changes(Compilation& base, std::vector<Change>& changes) {
  const std::vector<inventory::Unit> units = inventory::own_units_first(base);
  if (units.empty()) {
    return;
  }
  const inventory::Unit& unit = units.front();
  std::multimap<std::size_t, std::string, std::greater<>> stats;
  for (const int id : base.model().records[unit.record].fields) {
    const check::Field& field = base.model().fields[id];
    // Lists have a `size` too, so its mentions say nothing.
    if (!field.is_state && field.type.is(check::Is::integer)) {
      stats.emplace(field.name == "size" ? 0 : mentions_of(base, field.name), field.name);
    }
  }
  for (const auto& [mentions, stat] : stats) {
    const std::string query = unit.reference + "." + stat;
    if (const auto old = inventory::value_of(base, query); old && changes.size() < most_of_a_kind) {
      const std::string more = mpq_class(old->number + 1).get_str();
      changes.push_back(
          {fmt::format("amend {} {{ {}: {} }}  # It was {}.", unit.reference, stat, more, to_text(*old)), query, more});
    }
  }
}

void add_number_changes(Compilation& base, std::vector<Change>& changes) {
  const std::size_t most = changes.size() + most_of_a_kind;
  for (const check::Routine& value : base.model().routines) {
    if (value.kind != check::Routine::Kind::value || !value.parameters.empty() ||
        !value.result.is(check::Is::integer) || changes.size() == most) {
      continue;
    }
    if (const auto old = inventory::value_of(base, value.name)) {
      const std::string more = mpq_class(old->number + 1).get_str();
      changes.push_back({fmt::format("replace value {} -> int = {}  # It was {}.", value.name, more, to_text(*old)),
                         value.name, more});
    }
  }
}

}  // namespace

std::vector<Change> changes_to(Compilation& base) {
  std::vector<Change> changes;
  add_stat_changes(base, changes);
  add_number_changes(base, changes);
  const std::string name = fmt::format("house_bonus_{}", base.ruleset().layers.size());
  changes.push_back({fmt::format("value {} -> int = 1", name), name, "1"});
  return changes;
}

}  // namespace drillbook::scaffold
