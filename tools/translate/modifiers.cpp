// Conditions, repeats, and the values that modifiers leave.
#include <algorithm>

#include "tools/translate/queries.h"

namespace drillbook::translate {
namespace {

void gather_changes(const Element& holder, const Elements& gates, std::vector<Change>& changes) {
  for (const Element& modifier : holder.items("modifiers")) {
    changes.push_back({&modifier, gates});
    changes.back().gates.push_back(&modifier);
  }
  for (const Element& group : holder.items("modifierGroups")) {
    Elements inner = gates;
    inner.push_back(&group);
    gather_changes(group, inner, changes);
  }
}

Formula written_number(const std::string& text) {
  const auto value = read_decimal(text);
  return value ? number(*value) : unknown("a value that is no number");
}

/// New Recruit sets values first, then does sums, then clamps.
int step_of(const Change& change) {
  const std::string& type = change.modifier->attribute("type");
  if (type == "floor" || type == "ceil") {
    return 2;
  }
  return type == "set" || change.modifier->attribute("field") == "category" ? 0 : 1;
}

/// What a modifier that is no increment or decrement makes of a value.
Formula changed(const Formula& before, const std::string& type, const Formula& value, const Formula& often) {
  if (type == "set") {
    return value;
  }
  if (type == "floor" || type == "ceil") {
    const Formula is_kept = compare(before, type == "floor" ? ">" : "<", value);
    return is_kept.constant ? choice(is_kept, before, value)
                            : compose(type == "floor" ? "max({}, {})" : "min({}, {})", {before, value});
  }
  if (type == "multiply") {
    return often.is(1) ? times(before, value) : unknown("a repeated multiplication");
  }
  return unknown("the modifier " + type);
}

}  // namespace

std::set<std::string> primary_categories(const Army& army, const Node& unit) {
  std::set<std::string> ids;
  for (const Element* source : {unit.link, unit.entry}) {
    if (source != nullptr && ids.empty()) {
      for (const Element& link : source->items("categoryLinks")) {
        if (link.flag("primary") && unit.categories.contains(link.attribute("targetId"))) {
          ids.insert(link.attribute("targetId"));
        }
      }
    }
  }
  const bool may_change = std::ranges::any_of(changes_of(army, unit), [&](const Change& change) {
    const std::string& type = change.modifier->attribute("type");
    return type.ends_with("set-primary") || (type == "remove" && ids.contains(change.modifier->attribute("value")));
  });
  return may_change ? std::set<std::string>() : ids;
}

bool is_instance_test(const Element& condition) {
  const std::string& type = condition.attribute("type");
  return type == "instanceOf" || type == "notInstanceOf";
}

bool Change::is_aimed_elsewhere() const {
  return !modifier->attribute("affects").empty() || !modifier->attribute("scope").empty();
}

std::vector<Change> changes_of(const Army& army, const Node& node) {
  std::vector<Change> changes;
  gather_changes(*node.entry, {}, changes);
  if (node.link != nullptr) {
    gather_changes(*node.link, {}, changes);
  }
  // Only New Recruit gives its files a type.
  if (army.catalogue->find_attribute("type") != nullptr) {
    std::ranges::stable_sort(changes, {}, step_of);
  }
  return changes;
}

Formula Queries::is_instance(const Element& test) const {
  const std::string& name = test.attribute("scope");
  const std::string& filter = test.attribute("childId");
  const bool is_this_army = is_first_force(filter) || filter == army_.catalogue->attribute("id");
  if (name == "ancestor") {
    for (const Node* each = node_.owner(); each != nullptr; each = each->owner()) {
      if (each->filters().contains(filter)) {
        return truth(true);
      }
    }
    return truth(is_this_army);
  }
  if (name == "primary-category") {
    if (const std::set<std::string> primaries = primary_categories(army_, node_.root()); !primaries.empty()) {
      return truth(primaries.contains(filter));
    }
  }
  const Scope within = scope(name);
  if (!within.obstacle.empty()) {
    return unknown(within.obstacle);
  }
  return truth(within.selection != nullptr ? within.selection->filters().contains(filter)
                                           : within.is_army && !within.is_roster && is_this_army);
}

Formula Queries::queried(const Element& query, const std::string& filter) const {
  const Scope within = scope(query.attribute("scope"));
  Formula result = measure(within, query.attribute("field"), filter, query.flag("includeChildSelections"));
  // A list gives only the unit's totals, not what each of several models has.
  const bool is_of_several = counts_ == Counts::listed && within.selection != nullptr && !within.selection->is_single;
  return is_of_several && result.reads_unit() ? unknown("a count within one of several models") : result;
}

Formula Queries::condition(const Element& test) const {
  static const std::map<std::string, std::string> signs{{"lessThan", "<"},    {"greaterThan", ">"}, {"equalTo", "=="},
                                                        {"notEqualTo", "!="}, {"atLeast", ">="},    {"atMost", "<="}};
  const std::string& type = test.attribute("type");
  if (is_instance_test(test)) {
    return type == "instanceOf" ? is_instance(test) : negation(is_instance(test));
  }
  if (type == "always" || type == "never") {
    return truth(type == "always");
  }
  if (!signs.contains(type) || test.attribute("childId").empty()) {
    return unknown(signs.contains(type) ? "a condition that names nothing" : "the condition " + type);
  }
  const Formula part = queried(test, test.attribute("childId"));
  const Formula value = written_number(test.attribute("value"));
  if (!test.flag("percentValue")) {
    return compare(part, signs.at(type), value);
  }
  return test.attribute("field").starts_with("limit::")
             ? unknown("a percentage of the limit in a condition")
             : compare(times(part, number(100)), signs.at(type), times(value, queried(test, "any")));
}

std::vector<Formula> Queries::tests_in(const Element& holder) const {
  std::vector<Formula> tests;
  for (const Element& test : holder.items("conditions")) {
    tests.push_back(condition(test));
  }
  for (const Element& group : holder.items("conditionGroups")) {
    tests.push_back(condition_group(group));
  }
  if (!holder.items("localConditionGroups").empty()) {
    tests.push_back(unknown("a local condition group"));
  }
  return tests;
}

Formula Queries::condition_group(const Element& group) const {
  const std::string& type = group.attribute("type");
  if (type == "and" || type == "not") {
    return type == "and" ? all_of(tests_in(group)) : negation(all_of(tests_in(group)));
  }
  return type == "or" ? any_of(tests_in(group)) : unknown("the condition group " + type);
}

Formula Queries::holds(const Change& change) const {
  std::vector<Formula> tests;
  tests.reserve(change.gates.size());
  for (const Element* gate : change.gates) {
    tests.push_back(all_of(tests_in(*gate)));
  }
  return all_of(tests);
}

Formula Queries::repeats(const Change& change) const {
  Formula total = number(1);
  for (const Element* gate : change.gates) {
    std::vector<Formula> terms;
    for (const Element& repeat : gate->items("repeats")) {
      const auto step = read_decimal(repeat.attribute("value"));
      if (!step || repeat.flag("percentValue")) {
        return unknown(step ? "a repeat by percentage" : "a value that is no number");
      }
      const std::string& filter = repeat.attribute("childId");
      terms.push_back(
          times(number(read_decimal(repeat.attribute("repeats")).value_or(1)),
                whole_times(queried(repeat, filter.empty() ? "any" : filter), *step, repeat.flag("roundUp"))));
    }
    total = terms.empty() ? total : times(total, sum(terms));
  }
  return total;
}

Formula Queries::modified(const std::string& field, const std::string& written) const {
  std::vector<Formula> terms{written_number(written)};
  for (const Change& change : changes_) {
    if (change.modifier->attribute("field") != field || change.is_aimed_elsewhere()) {
      continue;
    }
    const std::string& type = change.modifier->attribute("type");
    const Formula value = written_number(change.modifier->attribute("value"));
    const Formula often = repeats(change);
    if (type == "increment" || type == "decrement") {
      const Formula step = type == "increment" ? value : minus(number(0), value);
      terms.push_back(choice(holds(change), times(step, often), number(0)));
    } else {
      const Formula before = sum(terms);
      terms = {
          choice(all_of({holds(change), compare(often, ">", number(0))}), changed(before, type, value, often), before)};
    }
  }
  return sum(terms);
}

Formula Queries::hidden() const {
  Formula result = truth(node_.entry->flag("hidden") || (node_.link != nullptr && node_.link->flag("hidden")));
  for (const Change& change : changes_) {
    if (change.modifier->attribute("field") == "hidden" && !change.is_aimed_elsewhere()) {
      const Formula applies = all_of({holds(change), compare(repeats(change), ">", number(0))});
      result = change.modifier->flag("value") ? any_of({result, applies}) : all_of({result, negation(applies)});
    }
  }
  const bool is_in_group = node_.parent != nullptr && node_.parent->is_group();
  return is_in_group && !result.is(1) ? any_of({result, Queries(package_, army_, *node_.parent, counts_).hidden()})
                                      : result;
}

}  // namespace drillbook::translate
