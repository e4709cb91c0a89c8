#include "tools/translate/forces.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/translate/queries.h"

namespace drillbook::translate {
namespace {

/// A list's groups do not nest, so a force within another becomes one more kind.
void settle_kinds(Package& package, Army& army, std::map<const Element*, std::string>& titles) {
  Elements& kinds = army.forces;
  const auto is_never_offered = [&](const Element* kind) {
    return kind->flag("hidden") && changes_of(army, {kind}).empty();
  };
  if (!std::all_of(kinds.begin(), kinds.end(), is_never_offered)) {
    std::erase_if(kinds, is_never_offered);
  }
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Element& kind = *kinds[i];
    const std::string& name = kind.attribute("name");
    titles.try_emplace(&kind, name);
    for (const Element& inner : kind.items("forceEntries")) {
      package.omit(army, "place of a force within another", inner.attribute("name"), inner);
      titles.try_emplace(&inner, (name.starts_with(inner.attribute("name")) ? "Inner " : "") + inner.attribute("name"));
      kinds.push_back(&inner);
    }
  }
}

}  // namespace

void declare_forces(Package& package) {
  ForceNames& names = package.force_names;
  std::map<const Element*, std::string> titles;
  std::string members;
  for (Army& army : package.armies) {
    settle_kinds(package, army, titles);
    if (army.forces.size() > 1 && names.all.empty()) {
      package.names.take("force");  // `in each force` must not name a kind.
      names.own = package.names.take("this force");
      names.all = package.names.take("forces");
    }
    for (const Element* kind : army.forces) {
      if (army.forces.size() > 1 && !names.kinds.contains(kind)) {
        names.kinds[kind] = package.names.take(titles[kind]);
        members += fmt::format("  {} {}\n", names.kinds[kind], in_quotes(titles[kind]));
      }
    }
  }
  if (!members.empty()) {
    package.rules_file += fmt::format(
        "\n# A list starts each force with its kind and a colon.\nenum ForceKind {{\n{}}}\n"
        "state {}: ForceKind = every(ForceKind)[1]\nstate {}: [ForceKind] = []\n\n",
        members, names.own, names.all);
  }
}

void assuming_force(Army& army, const Element& kind, const std::function<void()>& work) {
  const auto place = std::find(army.forces.begin(), army.forces.end(), &kind);
  std::iter_swap(army.forces.begin(), place);
  army.was_force_asked = true;
  army.is_trying_other_force = place != army.forces.begin();
  work();
  army.is_trying_other_force = false;
  std::iter_swap(army.forces.begin(), place);
}

std::vector<const Node*> units_without_place(const Army& army, const Element& kind) {
  const std::vector<Element>& places = kind.items("categoryLinks");
  std::vector<const Node*> units;
  for (const Node* unit : army.units) {
    const std::set<std::string> primaries = primary_categories(army, *unit);
    const auto takes_it = [&](const Element& place) { return primaries.contains(place.attribute("targetId")); };
    if (!places.empty() && !primaries.empty() && std::none_of(places.begin(), places.end(), takes_it)) {
      units.push_back(unit);
    }
  }
  return units;
}

}  // namespace drillbook::translate
