// Constraints and hiding, as `only if` where buying the option is the one way to break them, and otherwise as limits.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "tools/translate/queries.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

class LimitWriter {
 public:
  LimitWriter(Package& package, Army& army) : package_(package), army_(army) {}

  std::string write() {
    for (Node* unit : army_.units) {
      for (const Node* node : unit->subtree()) {
        add_entry(*node);
      }
    }
    add_categories();
    for (const Element* force : army_.forces) {
      add_force(*force);
    }
    for (const auto& [key, units] : unit_limits_) {
      const auto& [title, test, message] = key;
      const Formula whole = any_of({negation(package_.is_among(units)), {test}});
      add_limit(title, false,
                fmt::format("require every(Unit).all(unit: {}) else {}", whole.about("unit"), as_message(message)));
    }
    return text_;
  }

 private:
  struct Subject {
    const Node& node;
    const Queries& queries;
    Formula hidden;
  };

  void add_entry(const Node& node) {
    const Queries queries(package_, army_, node, Counts::listed);
    const Subject subject{node, queries, queries.hidden()};
    if (!subject.hidden.is_known()) {
      package_.omit(army_, "hiding that depends on " + subject.hidden.obstacle, node.name, *node.entry);
    } else if (!node.is_group() && !subject.hidden.is(0)) {
      add_unit_test(node, any_of({compare(queries.count(node), "==", number(0)), negation(subject.hidden)}),
                    "it is not available with these choices", node.by_default == 0);
    }
    if (!node.is_group() && node.parent != nullptr && node.owner()->parent != nullptr) {
      add_unit_test(node, any_of({{"(count == 0)"}, compare(queries.count(*node.owner()), ">", number(0))}),
                    "it needs " + node.owner()->option->title, true);
    }
    add_constraints(subject);
    for (const Element* link : node.items("categoryLinks")) {
      leave_out(*link, "limit on an entry's link to a category", node.name);
    }
  }

  void add_categories() {
    for (const auto& [id, members] : army_.matching) {
      if (const Element* category = package_.find(army_, id, "categoryEntry")) {
        add_category(*category, nullptr);
      }
    }
  }

  void add_category(const Element& category, const Element* link) {
    const Node node{.entry = &category, .link = link, .name = tidy(category.attribute("name"))};
    const Queries queries(package_, army_, node, Counts::listed);
    add_constraints({node, queries, truth(false)});
  }

  /// A list cannot say which kind of force it is, so a force's limits hold only where there is no choice.
  void add_force(const Element& force, bool is_nested = false) {
    const std::string& name = force.attribute("name");
    const bool is_only = army_.forces.size() == 1 && !is_nested;
    if (!is_only) {
      package_.omit(army_, "choice of force", name, force);
    }
    leave_out(force, "limit on a force as a whole", name);
    for (const Element& link : force.items("categoryLinks")) {
      if (!is_only) {
        leave_out(link, "limit of one of several kinds of force", name);
      } else if (const Element* category = package_.follow(army_, link, "categoryEntry")) {
        add_category(*category, &link);
      }
    }
    for (const Element& inner : force.items("forceEntries")) {
      add_force(inner, true);
    }
  }

  void leave_out(const Element& holder, const std::string& kind, const std::string& name) {
    for (const Element& constraint : holder.items("constraints")) {
      package_.omit(army_, kind, name, constraint);
      tally(package_.limits, constraint, false);
    }
  }

  void add_constraints(const Subject& subject) {
    for (const Element* constraint : subject.node.items("constraints")) {
      const std::string obstacle = add_constraint(subject, *constraint);
      tally(package_.limits, *constraint, obstacle.empty());
      if (!obstacle.empty()) {
        package_.omit(army_, "limit that depends on " + obstacle, subject.node.name, *constraint);
      }
    }
  }

  /// Gives what stood in the way, if anything.
  std::string add_constraint(const Subject& subject, const Element& constraint) {
    const auto& [node, queries, hidden] = subject;
    const std::string& type = constraint.attribute("type");
    const Scope scope = queries.scope(constraint.attribute("scope"));
    Formula amount = queries.modified(constraint.attribute("id"), constraint.attribute("value"));
    if (amount.is(-1) || hidden.is(1)) {
      return "";
    }
    if (type != "min" && type != "max" && type != "exactly") {
      return "the type " + type;
    }
    if (army_.forces.size() > 1 && package_.find(army_, constraint.attribute("scope"), "forceEntry") != nullptr) {
      return "the kind of force";
    }
    if (package_.other_cost_types.contains(constraint.attribute("field"))) {
      return "another kind of cost";
    }
    if (!scope.is_army && (scope.selection == nullptr || scope.selection == &node)) {
      return scope.obstacle.empty() ? "a scope that does not hold the entry" : scope.obstacle;
    }
    // Taking a hidden entry is an error of its own, so only a minimum needs to know.
    const Formula is_off = any_of({type == "max" ? truth(false) : hidden,
                                   may_be_off(queries, constraint) ? compare(amount, "==", number(-1)) : truth(false)});
    std::string field = constraint.attribute("field");
    const bool is_of_limit = field.starts_with("limit::");
    if (constraint.flag("percentValue")) {
      amount = times(times(amount, number(0.01)), queries.measure(scope, field, "any", true));
    }
    field.erase(0, is_of_limit ? field.find("::") + 2 : 0);
    if (field == "forces" || (!scope.is_army && constraint.flag("percentValue"))) {
      return field == "forces" ? "a count of forces" : "a percentage within a unit";
    }
    const Bound bound{type, amount, is_off, field};
    return scope.is_army ? add_army_bound(subject, constraint, scope, bound)
                         : add_unit_bound(subject, constraint, scope, bound);
  }

  static bool may_be_off(const Queries& queries, const Element& constraint) {
    return constraint.attribute("value").starts_with('-') ||
           std::any_of(queries.changes().begin(), queries.changes().end(), [&](const Change& change) {
             return change.modifier->attribute("field") == constraint.attribute("id") &&
                    (change.modifier->attribute("value").starts_with('-') ||
                     change.modifier->attribute("type") == "decrement");
           });
  }

  struct Bound {
    std::string type;
    Formula amount;
    Formula is_off;
    std::string field;

    std::string words() const { return type == "exactly" ? type : (type == "min" ? "at least" : "at most"); }
    std::string sign() const { return type == "exactly" ? "==" : (type == "min" ? ">=" : "<="); }
    std::string demand() const {
      if (!amount.constant) {
        return type == "exactly" ? "another number" : (type == "min" ? "more than this" : "less than this");
      }
      return words() + " " + amount.text + (field == "selections" ? "" : " points");
    }
  };

  /// An unshared constraint counts only what came through its own link.
  static const std::string& filter_of(const Node& node, const Element& constraint) {
    const bool is_own = !constraint.flag("shared", true) && node.link != nullptr && node.entry->tag == "selectionEntry";
    return (is_own ? node.link : node.entry)->attribute("id");
  }

  std::string add_unit_bound(const Subject& subject, const Element& constraint, const Scope& scope,
                             const Bound& bound) {
    const auto& [node, queries, hidden] = subject;
    const bool is_direct = scope.selection == node.owner();
    const bool is_deep = !is_direct || constraint.flag("includeChildSelections");
    const Formula taken = queries.measure(scope, bound.field, filter_of(node, constraint), is_deep);
    const Formula is_absent = is_direct ? truth(false) : compare(queries.count(*node.owner()), "==", number(0));
    const Formula test = any_of(
        {bound.is_off, is_absent, compare(taken, bound.sign(), times(bound.amount, queries.count(*scope.selection)))});
    if (test.is_known() && !(bound.type == "min" && bound.amount.is(0))) {
      const bool is_met_by_default =
          bound.amount.constant && bound.field == "selections" &&
          (bound.type == "max" ? node.by_default == 0 : is_direct && node.by_default == *bound.amount.constant);
      const bool is_fixed_maximum =
          bound.type == "max" && is_direct && bound.field == "selections" && bound.amount.constant >= node.by_default;
      const std::string each = scope.selection->parent != nullptr ? " for each " + scope.selection->name : "";
      add_unit_test(node, test, "a unit takes " + bound.demand() + each, is_met_by_default || is_fixed_maximum);
    }
    return test.obstacle;
  }

  std::string add_army_bound(const Subject& subject, const Element& constraint, const Scope& scope,
                             const Bound& bound) {
    const auto& [node, queries, hidden] = subject;
    const std::string& filter = filter_of(node, constraint);
    const bool is_category = node.entry->tag == "categoryEntry";
    const bool is_deep = is_category ? constraint.flag("includeChildSelections") || node.link == nullptr
                                     : node.parent != nullptr || constraint.flag("includeChildSelections");
    const auto members = army_.matching.find(filter);
    const bool is_of_units =
        members != army_.matching.end() && std::all_of(members->second.begin(), members->second.end(),
                                                       [](const Node* member) { return member->parent == nullptr; });
    if (is_category && node.link == nullptr && !is_of_units && constraint.attribute("scope") == "parent") {
      return "the scope of a category";
    }
    const Formula is_unasked =
        bound.type == "max" || node.parent == nullptr
            ? truth(false)
            : compare(queries.measure(scope, "selections", node.owner()->entry->attribute("id"), true),
                      "==", number(0));
    const Formula is_off = any_of({bound.is_off, is_unasked});
    // Many units offer the same option, and its count across the army is long to write.
    const std::string key = fmt::format("{} {} {} {} {} {}", filter, bound.field, bound.type, bound.amount.text,
                                        is_off.text, scope.is_roster);
    if (bound.amount.is_known() && is_off.is_known() && army_bounds_.contains(key)) {
      return "";
    }
    const Formula test =
        any_of({is_off, compare(queries.measure(scope, bound.field, filter, is_deep), bound.sign(), bound.amount)});
    if (!test.is_known() || test.reads_unit()) {
      return test.is_known() ? "both the unit and the rest of the list" : test.obstacle;
    }
    army_bounds_.insert(key);
    if (test.is(1) || (bound.type == "min" && bound.amount.is(0))) {
      return "";
    }
    if (!is_of_units) {
      add_limit(node.name, !test.reads_roster && !scope.is_roster,
                "require " + test.about("") + " else " + as_message("the list takes " + bound.demand()));
      return "";
    }
    const std::string counted = is_category ? "Unit with " + package_.category_rule(army_, filter)
                                : members->second.size() == 1
                                    ? members->second.front()->reference
                                    : "Unit where " + package_.is_among(members->second).about("it");
    const Formula amount =
        bound.amount.constant || bound.type == "min" ? bound.amount : compose("max(0, {})", {bound.amount});
    add_limit(node.name, !test.reads_roster && !scope.is_roster,
              fmt::format("{} {} {}{}{}", bound.words(), amount.text, bound.field == "selections" ? "" : "points of ",
                          counted, is_off.is(0) ? "" : "\n  when " + negation(is_off).about("")));
    return "";
  }

  void add_unit_test(const Node& node, const Formula& test, const std::string& message, bool needs_buying) {
    if (test.is(1) || !test.is_known()) {
      return;
    }
    if (needs_buying && node.option != nullptr && !test.reads_army) {
      node.option->conditions[message][test.text].push_back(&node.root());
    } else {
      unit_limits_[{node.name, test.text, message}].push_back(&node.root());
    }
  }

  void add_limit(const std::string& title, bool is_for_each_force, const std::string& body) {
    text_ += fmt::format("limit {} {} for {}{}: {}\n", package_.names.take(army_.id + " " + title + " limit"),
                         in_quotes(title), army_.id, is_for_each_force ? " in each force" : "", body);
  }

  Package& package_;
  Army& army_;
  std::string text_;
  std::set<std::string> army_bounds_;
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<const Node*>> unit_limits_;
};

}  // namespace

std::string write_limits(Package& package, Army& army) { return LimitWriter(package, army).write(); }

}  // namespace drillbook::translate
