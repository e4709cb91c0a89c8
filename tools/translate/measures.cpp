// Scopes, and what is counted in them.
#include <fmt/format.h>

#include <algorithm>

#include "tools/report/markup.h"
#include "tools/translate/queries.h"

namespace drillbook::translate {
namespace {

bool is_below(const Node& node, const Node& ancestor) {
  return node.parent != nullptr && (node.parent == &ancestor || is_below(*node.parent, ancestor));
}

void gather_selections(const Node& node, std::vector<const Node*>& all) {
  if (std::find(all.begin(), all.end(), &node) == all.end()) {
    all.push_back(&node);
    for (const Node* member : node.members()) {
      gather_selections(*member, all);
    }
  }
}

}  // namespace

bool Queries::is_first_force(const std::string& id) const {
  const auto found = std::find_if(army_.forces.begin(), army_.forces.end(),
                                  [&](const Element* force) { return force->attribute("id") == id; });
  army_.was_force_asked = army_.was_force_asked || found != army_.forces.end();
  return found != army_.forces.end() && found == army_.forces.begin();
}

Formula Queries::count_forces(const Scope& scope, const std::string& filter) const {
  const ForceNames& names = package_.force_names;
  if (counts_ == Counts::listed && scope.is_roster && army_.forces.size() > 1 && !names.all.empty()) {
    for (const Element* force : army_.forces) {
      if (filter == "any" || force->attribute("id") == filter) {
        return {.text = names.all + (filter == "any" ? ".size" : ".count(it == " + names.kinds.at(force) + ")"),
                .reads_army = true};
      }
    }
  }
  // Campaign forces unlock thousands of options in every unit, so units unfold for a roster of the usual kind.
  if (counts_ == Counts::unknown && army_.is_trying_other_force && filter == army_.forces.front()->attribute("id")) {
    return number(0);
  }
  return filter == "any" || army_.forces.empty() || is_first_force(filter) ? unknown("a count of forces") : number(0);
}

Formula Queries::named(Formula total, bool is_roster, bool is_cost, const std::string& filter) const {
  if (total.constant || !total.is_known() || (!is_roster && !total.counts.empty())) {
    return total;
  }
  if (is_cost && filter == "any") {
    if (package_.points_spent.empty()) {
      package_.points_spent = package_.names.take("points spent");
      package_.sets_file += fmt::format("value {} -> ratio = {}\n", package_.points_spent, total.text);
    }
    total.text = package_.points_spent;
    return total;
  }
  const Element* counted = package_.find_counted(army_, filter);
  const std::string what = counted != nullptr ? counted->attribute("name") : "selections";
  const std::string name = package_.names.take(
      fmt::format("{} {}{} {}", army_.id, what, is_cost ? " points" : "", is_roster ? "in list" : "among"));
  const std::string_view all_units = "every(Unit)";
  const std::string body = is_roster ? total.about("") : report::filled(total.about(""), all_units, "units");
  package_.totals[&army_] += fmt::format("value {}{} -> {} =\n  {}\n", name, is_roster ? "" : "(units: [Unit])",
                                         is_cost ? "ratio" : "int", body);
  total.text = is_roster ? name : fmt::format("{}({})", name, all_units);
  return total;
}

Scope Queries::scope(const std::string& name) const {
  const bool is_category = node_.entry->tag == "categoryEntry";
  if (name == "roster" || name == "force" || name == "primary-catalogue" || is_first_force(name) ||
      (name == "parent" && node_.owner() == nullptr)) {
    return {.is_army = true, .is_roster = name == "roster"};
  }
  if (is_category || name == "primary-category" || name == "ancestor") {
    return {.obstacle = "the scope " + (is_category ? "of a category" : name)};
  }
  const Node* start = node_.is_group() ? node_.owner() : &node_;
  if (name == "self" || name == "parent" || name == "root-entry") {
    return {name == "root-entry" ? &node_.root() : (name == "self" ? start : node_.owner())};
  }
  for (const Node* each = start; each != nullptr; each = each->owner()) {
    if (each->filters().contains(name) || (name == "model-or-unit" && each->entry->attribute("type") != "upgrade")) {
      return {each};
    }
  }
  return {};
}

Formula Queries::count(const Node& selection) const {
  if (selection.owner() == nullptr) {
    return number(1);
  }
  const Formula usual =
      selection.by_default == 0 ? number(0) : times(number(selection.by_default), count(*selection.owner()));
  Option& option = *selection.option;
  if (option.counter.empty()) {
    option.counter = package_.names.take(option.id + " count");
  }
  return usual.is(0) ? Formula{option.counter + "($)"} : compose(option.counter + "($, {})", {usual});
}

Formula Queries::measure(const Scope& scope, const std::string& field, const std::string& filter, bool is_deep) const {
  const bool is_cost = field == package_.cost_type;
  const bool is_limit = field == "limit::" + package_.cost_type;
  if (!scope.obstacle.empty()) {
    return unknown(scope.obstacle);
  }
  if (field == "forces" && scope.is_army) {
    return count_forces(scope, filter);
  }
  if (!is_cost && !is_limit && field != "selections") {
    return unknown(field == "forces" || field == "associations" ? "a count of " + field : "another kind of cost");
  }
  if (!scope.is_army && scope.selection == nullptr) {
    return number(0);
  }
  if (counts_ == Counts::unknown) {
    return unknown("a count");
  }
  if (!scope.is_army && !is_limit) {
    return measure_unit(*scope.selection, is_cost, filter, is_deep);
  }
  if (counts_ == Counts::defaults) {
    return number(0);
  }
  Formula result{.text = "points_limit", .counts = "points"};
  if (!is_limit) {
    const auto [known, is_new] =
        package_.army_measures.try_emplace({&army_, is_cost, filter, is_deep, scope.is_roster});
    if (is_new) {
      known->second = named(measure_army(is_cost, filter, is_deep), scope.is_roster, is_cost, filter);
    }
    result = known->second;
  }
  result.reads_army = !result.constant;
  result.reads_force = result.reads_army && !scope.is_roster && !is_limit;
  return result;
}

Formula Queries::measure_unit(const Node& within, bool is_cost, const std::string& filter, bool is_deep) const {
  const auto& matching = within.root().matching;
  const auto found = matching.find(filter);
  if (found == matching.end()) {
    return number(0);
  }
  std::vector<const Node*> counted;
  for (const Node* each : found->second) {
    if (is_deep && is_cost && is_below(*each, within)) {
      gather_selections(*each, counted);
    } else if (is_deep ? is_below(*each, within) : each->owner() == &within) {
      counted.push_back(each);
    }
  }
  std::vector<Formula> terms;
  for (const Node* each : counted) {
    if (is_cost && (each->has_varying_cost || each->has_untranslated_cost)) {
      return unknown("a sum of costs that vary");
    }
    double copies = 1;
    for (const Node* step = each; step != &within; step = step->owner()) {
      copies *= step->by_default;
    }
    const double worth = is_cost ? each->cost : 1;
    if (worth != 0) {
      terms.push_back(times(number(worth), counts_ == Counts::defaults ? number(copies) : count(*each)));
    }
  }
  return sum(terms);
}

Formula Queries::measure_army(bool is_cost, const std::string& filter, bool is_deep) const {
  if (filter == "any" && (is_cost || !is_deep)) {
    return {.text = is_cost ? "every(Unit).map(it.points).sum" : "every(Unit).size",
            .counts = is_cost ? "points spent" : "Unit"};
  }
  const auto found = army_.matching.find(filter);
  if (found == army_.matching.end()) {
    return number(0);
  }
  std::vector<const Node*> units;
  std::map<const Node*, std::vector<Formula>> options_by_unit;
  for (const Node* each : found->second) {
    if (each->parent == nullptr) {
      units.push_back(each);
    } else if (is_deep && !is_cost) {
      options_by_unit[&each->root()].push_back(count(*each));
    } else if (is_deep && !each->root().filters().contains(filter)) {
      if (each->has_varying_cost || each->has_untranslated_cost || !each->children.empty()) {
        return unknown("a sum of costs within several units");
      }
      options_by_unit[&each->root()].push_back(times(number(each->cost), count(*each)));
    }
  }
  std::vector<Formula> terms;
  if (!units.empty()) {
    const std::string category = package_.category_rule(army_, filter);
    const std::string test = category.empty() ? package_.is_among(units).about("it") : "it has " + category;
    terms.push_back(
        {is_cost ? "every(Unit).where(" + test + ").map(it.points).sum" : "every(Unit).count(" + test + ")"});
    terms.back().counts = is_cost ? "" : package_.selection_of(army_, filter, units);
  }
  Variants variants;
  for (const auto& [unit, counts] : options_by_unit) {
    const Formula total = sum(counts);
    if (!total.is_known()) {
      return total;
    }
    variants[total.about("it")].push_back(unit);
  }
  for (const auto& [total, holders] : variants) {
    terms.push_back({"every(Unit).where(" + package_.is_among(holders).about("it") + ").map(" + total + ").sum"});
  }
  return sum(terms);
}

}  // namespace drillbook::translate
