// Costs and options. An option's count replaces its default, and costs the difference.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tools/translate/queries.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

void gather_queries(const Element& holder, Elements& all) {
  for (const char* wrapper : {"conditions", "repeats"}) {
    for (const Element& query : holder.items(wrapper)) {
      all.push_back(&query);
    }
  }
  for (const Element& group : holder.items("conditionGroups")) {
    gather_queries(group, all);
  }
}

/// The option of its own that a selection's cost depends on, if it depends on no other count.
Node* deciding_option(const Package& package, Node& node, const Queries& queries) {
  Elements asked;
  for (const Change& change : queries.changes()) {
    for (const Element* gate : change.modifier->attribute("field") == package.cost_type ? change.gates : Elements()) {
      gather_queries(*gate, asked);
    }
  }
  std::set<Node*> counted;
  for (const Element* query : asked) {
    if (is_instance_test(*query)) {
      continue;
    }
    if (queries.scope(query->attribute("scope")).selection != &node || query->attribute("childId").empty()) {
      return nullptr;
    }
    for (Node* each : node.subtree()) {
      if (each != &node && !each->is_group() && each->filters().contains(query->attribute("childId"))) {
        counted.insert(each);
      }
    }
  }
  return counted.size() == 1 && (*counted.begin())->owner() == &node ? *counted.begin() : nullptr;
}

/// For several copies, some with the deciding option and some without, such as guns that cost more in a turret.
Formula surcharge_by_option(Package& package, Army& army, Node& node, Node& option, const Queries& queries) {
  const auto cost_with = [&](double count) {
    const double usual = std::exchange(option.by_default, count);
    Formula cost = Queries(package, army, node, Counts::defaults).modified(package.cost_type, node.written_cost);
    option.by_default = usual;
    return cost;
  };
  const Formula bare = cost_with(0);
  const Formula step = minus(cost_with(1), bare);
  const Queries its_own(package, army, option, Counts::unknown);
  const bool is_one_each = std::ranges::any_of(option.items("constraints"), [&](const Element* each) {
    return each->attribute("type") == "max" && each->attribute("field") == "selections" &&
           each->attribute("scope") == "parent" &&
           its_own.modified(each->attribute("id"), each->attribute("value")).is(1);
  });
  if (!is_one_each) {
    package.omit(army, "share of an option among copies, priced as one each", node.name, *node.entry);
  }
  return sum({times(queries.count(node), minus(bare, number(node.cost))), times(queries.count(option), step)});
}

/// What modifiers add to the plain cost of all its copies.
Formula surcharge(Package& package, Army& army, Node& node, const Queries& queries) {
  Formula cost = queries.modified(package.cost_type, node.written_cost);
  // A unit has a price even outside any list.
  cost = cost.reads_army ? unknown("the rest of the list") : cost;
  if (Node* option = cost.is_known() || node.is_single ? nullptr : deciding_option(package, node, queries)) {
    if (Formula extra = surcharge_by_option(package, army, node, *option, queries); extra.is_known()) {
      return extra;
    }
  }
  node.has_untranslated_cost = !cost.is_known();
  if (!cost.is_known()) {
    package.omit(army, "cost that depends on " + cost.obstacle, node.name, *node.entry);
    return number(0);
  }
  const Formula extra = minus(cost, number(node.cost));
  return extra.is(0) ? extra : times(queries.count(node), extra);
}

/// One expression that gives each unit its own variant. The commonest needs no test.
std::string by_unit(Package& package, const Variants& variants) {
  const auto commonest = std::max_element(variants.begin(), variants.end(), [](const auto& left, const auto& right) {
    return left.second.size() < right.second.size();
  });
  std::string text;
  for (const auto& [variant, units] : variants) {
    if (&variant != &commonest->first) {
      text += fmt::format("if {} then {}\n    else ", package.is_among(units).about("self"), variant);
    }
  }
  return text + commonest->first;
}

std::string write_option(Package& package, const Option& option) {
  std::vector<const Node*> takers;
  for (const auto& [cost, units] : option.costs) {
    takers.insert(takers.end(), units.begin(), units.end());
  }
  std::string text = fmt::format(
      "\noption {} {}(count: int = 1) for Unit\n  costs {}\n  only if count >= 0 and ({}) else \"it is not on offer\"",
      option.id, in_quotes(option.title), by_unit(package, option.costs), package.is_among(takers).about("self"));
  for (const auto& [message, variants] : option.conditions) {
    for (const auto& [test, units] : variants) {
      const bool is_for_all = std::set(units.begin(), units.end()).size() == takers.size();
      text +=
          fmt::format("\n  only if {} else {}",
                      (is_for_all ? Formula{test} : any_of({negation(package.is_among(units)), {test}})).about("self"),
                      as_message(message));
    }
  }
  if (!option.texts.empty()) {
    text += " {\n  text " + in_quotes(join({option.texts.begin(), option.texts.end()}, " / ")) + "\n}";
  }
  if (!option.counter.empty()) {
    text +=
        fmt::format("\nvalue {0}(unit: Unit, usual: int = 0) -> int = if unit has {1} then unit.{1}.count else usual",
                    option.counter, option.id);
  }
  return text + "\n";
}

}  // namespace

std::string write_costs(Package& package, Army& army) {
  std::string text;
  for (Node* unit : army.units) {
    std::vector<Formula> surcharges;
    for (Node* node : unit->subtree()) {
      if (node->is_group()) {
        continue;
      }
      const Queries queries(package, army, *node, Counts::listed);
      if (node->has_varying_cost) {
        surcharges.push_back(surcharge(package, army, *node, queries));
      }
      if (node->cost != 0 || node->has_varying_cost) {
        tally(package.costs, *node->entry, !node->has_untranslated_cost);
      }
      if (node != unit) {
        const double price = price_of(*node);
        const Formula usual = node->by_default == 0 || price == 0
                                  ? number(0)
                                  : times(number(node->by_default), queries.count(*node->owner()));
        node->option->costs[times(minus({"count"}, usual), number(price)).about("self")].push_back(unit);
      }
    }
    const Formula extra = sum(surcharges);
    if (!extra.is_known()) {
      package.omit(army, "cost that depends on " + extra.obstacle, unit->name, *unit->entry);
    } else if (!extra.is(0)) {
      package.has_fractions = package.has_fractions || extra.text.find('.') != std::string::npos;
      text +=
          fmt::format("modifier {} {}: Unit.points += {} when self is {}\n", package.names.take(unit->id + " price"),
                      in_quotes("Price of " + unit->name), extra.about("self"), unit->reference);
    }
  }
  return text;
}

std::string write_options(Package& package) {
  std::string text;
  for (const auto& [key, option] : package.options) {
    text += write_option(package, option);
  }
  return text;
}

}  // namespace drillbook::translate
