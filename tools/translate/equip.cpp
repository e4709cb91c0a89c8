// Names a unit's options, and finds its defaults and plain costs.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "compiler/syntax/loose_key.h"
#include "tools/translate/queries.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

/// Entries of one unit that share a name are told apart by what holds them. Without the word between,
/// a list would read `Pistol, Sergeant` as the one option. Without `no.`, it would read `Pistol(2)` as `Pistol 2`.
void name_option(Package& package, Node& node, std::set<std::string>& taken) {
  const Node& holder = node.owner()->parent != nullptr ? *node.owner() : *node.parent;
  std::string title = node.name;
  for (int copy = 1; !taken.insert(loose_key(title)).second; ++copy) {
    title = node.name + " for " + holder.name + (copy > 1 ? " no. " + std::to_string(copy) : "");
  }
  const auto [option, is_new] = package.options.try_emplace(loose_key(title));
  if (is_new) {
    option->second = {package.names.take(title), title};
  }
  node.option = &option->second;
}

/// The values of its constraints of one type on how many its owner holds.
std::vector<Formula> bounds_on(const Node& node, const Queries& queries, std::string_view type) {
  std::vector<Formula> bounds;
  for (const Element* each : node.items("constraints")) {
    if ((each->attribute("type") == type || each->attribute("type") == "exactly") && !each->flag("percentValue") &&
        each->attribute("field") == "selections" && queries.scope(each->attribute("scope")).selection == node.owner()) {
      bounds.push_back(queries.modified(each->attribute("id"), each->attribute("value")));
    }
  }
  return bounds;
}

void fill_group(Package& package, const Army& army, const Node& group, double least) {
  std::vector<Node*> members = group.members();
  std::erase_if(members,
                [&](const Node* each) { return Queries(package, army, *each, Counts::unknown).hidden().is(1); });
  const std::string& wanted = group.attribute("defaultSelectionEntryId");
  for (const Node* member : members) {
    least -= member->by_default;
  }
  const auto chosen = std::find_if(members.begin(), members.end(), [&](const Node* member) {
    return members.size() == 1 || member->filters().contains(wanted);
  });
  if (least > 0 && chosen != members.end()) {
    (*chosen)->by_default += least;
  }
}

/// New Recruit's count to start with. A list, such as `1,1,8`, has a count for each of several like selections.
double amount_to_start_with(Package& package, Army& army, const Node& node) {
  double total = 0;
  bool is_understood = true;
  const std::string& written = node.attribute("defaultAmount");
  std::istringstream amounts(written);
  for (std::string each; std::getline(amounts, each, ',');) {
    const double amount = read_decimal(each).value_or(-1);
    is_understood = is_understood && amount >= 0 && amount == std::floor(amount);
    total += amount;
  }
  // Beneath a list, the counts are for particular models, and a default here is the same for every model.
  const bool is_uneven = written.find(',') != std::string::npos && node.owner()->parent != nullptr;
  if (!is_understood || (is_uneven && total > 0)) {
    package.omit(army, "New Recruit's default amount", node.name, *node.entry);
    return 0;
  }
  return total;
}

void find_defaults(Package& package, Army& army, Node& node) {
  const Queries queries(package, army, node, Counts::defaults);
  double least = 0;
  if (node.parent != nullptr) {
    least = amount_to_start_with(package, army, node);
    for (const Formula& bound : bounds_on(node, queries, "min")) {
      least = std::max(least, std::ceil(bound.constant.value_or(0)));
    }
    least = least > 0 && queries.hidden().is(1) ? 0 : least;
    node.by_default = least;
  }
  for (Node* child : node.children) {
    find_defaults(package, army, *child);
  }
  if (node.is_group() && least > 0) {
    fill_group(package, army, node, least);
  }
}

bool is_always_single(const Node& node, const Queries& queries) {
  if (node.parent == nullptr) {
    return true;
  }
  const std::vector<Formula> bounds = bounds_on(node, queries, "max");
  return (node.parent->is_group() && node.parent->is_single) ||
         (node.owner()->is_single &&
          std::any_of(bounds.begin(), bounds.end(), [](const Formula& bound) { return bound.is(1); }));
}

void find_cost(Package& package, Army& army, Node& node, const Queries& queries) {
  std::string written = "0";
  for (const Element* cost : node.items("costs")) {
    if (cost->attribute("typeId") == package.cost_type) {
      written = cost->attribute("value");
    } else if (read_decimal(cost->attribute("value")) != 0) {
      package.omit(army, "another kind of cost", cost->attribute("name"), *cost);
    }
  }
  const Formula cost = queries.modified(package.cost_type, written);
  node.has_varying_cost = !cost.constant;
  node.cost = cost.constant.value_or(read_decimal(written).value_or(0));
  node.written_cost = written;
  package.has_fractions = package.has_fractions || node.cost != std::floor(node.cost);
}

}  // namespace

void equip(Package& package, Army& army, Node& unit) {
  std::set<std::string> taken;
  for (Node* node : unit.subtree()) {
    const Queries queries(package, army, *node, Counts::unknown);
    node->is_single = is_always_single(*node, queries);
    if (node->is_group()) {
      continue;
    }
    find_cost(package, army, *node, queries);
    for (const std::string& filter : node->filters()) {
      army.matching[filter].push_back(node);
      if (node != &unit) {
        unit.matching[filter].push_back(node);
      }
    }
    if (node != &unit) {
      name_option(package, *node, taken);
    }
  }
  find_defaults(package, army, unit);
}

double price_of(const Node& selection) {
  double price = selection.cost;
  for (const Node* member : selection.members()) {
    price += member->by_default == 0 ? 0 : member->by_default * price_of(*member);
  }
  return price;
}

}  // namespace drillbook::translate
