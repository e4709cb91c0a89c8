// Costs and options. An option's count replaces its default, and costs the difference.
#include <fmt/format.h>

#include <algorithm>

#include "tools/translate/queries.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

/// What modifiers add to the plain cost of all its copies.
Formula surcharge(Package& package, Army& army, Node& node, const Queries& queries) {
  Formula cost = queries.modified(package.cost_type, node.written_cost);
  // A unit has a price even outside any list.
  cost = cost.reads_army ? unknown("the rest of the list") : cost;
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
