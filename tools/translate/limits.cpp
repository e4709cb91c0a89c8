// Constraints and hiding, as `only if` where buying the option is the one way to break them, and otherwise as limits.
#include <fmt/format.h>

#include <algorithm>

#include "tools/translate/bound.h"
#include "tools/translate/forces.h"
#include "tools/translate/hiding.h"
#include "tools/translate/limit_book.h"
#include "tools/translate/queries.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

class LimitWriter {
 public:
  LimitWriter(Package& package, Army& army) : package_(package), army_(army), book_(package, army) {}

  std::string write() {
    for (const Element* force : Elements(army_.forces)) {
      book_.in_force(*force, [&] { add_force(*force); });
    }
    add_categories();
    for (Node* unit : army_.units) {
      for (const Node* node : unit->subtree()) {
        book_.in_any_force([&] { add_entry(*node); });
        report_first_force(*node);
      }
    }
    return book_.write();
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
    } else if (node.parent == nullptr && !subject.hidden.is(0) && !subject.hidden.reads_unit()) {
      book_.add({.title = node.name + " (not on offer " + why_hidden(package_, army_, node, subject.hidden) + ")",
                 .body = "at most 0 " + node.reference,
                 .when = subject.hidden.is(1) ? "" : subject.hidden.about(""),
                 .is_for_each_force = subject.hidden.reads_force || army_.was_force_asked});
    } else if (!node.is_group() && !subject.hidden.is(0)) {
      const std::string why = "it is not on offer " + why_hidden(package_, army_, node, subject.hidden);
      add_unit_test(node, any_of({compare(queries.count(node), "==", number(0)), negation(subject.hidden)}), why,
                    node.by_default == 0 ? why : "");
    }
    if (!node.is_group() && node.parent != nullptr && node.owner()->parent != nullptr) {
      const std::string why = "it needs " + node.owner()->option->title;
      add_unit_test(node, any_of({{"(count == 0)"}, compare(queries.count(*node.owner()), ">", number(0))}), why, why);
    }
    add_constraints(subject);
    for (const Element* link : node.items("categoryLinks")) {
      leave_out(*link, "limit on an entry's link to a category", node.name);
    }
  }

  /// A unit has one price and one set of categories, wherever it stands.
  void report_first_force(const Node& node) {
    const Queries queries(package_, army_, node, Counts::unknown);
    for (const Change& change : queries.changes()) {
      const std::string& field = change.modifier->attribute("field");
      army_.was_force_asked = false;
      if (army_.forces.size() > 1 && (field == package_.cost_type || field == "category") &&
          queries.holds(change).is_known() && army_.was_force_asked) {
        package_.omit(army_, "cost or category that depends on the kind of force", node.name, *change.modifier);
      }
    }
  }

  void add_categories() {
    for (const auto& [id, members] : army_.matching) {
      if (const Element* category = package_.find(army_, id, "categoryEntry")) {
        book_.in_any_force([&] { add_category(*category, nullptr); });
      }
    }
  }

  void add_category(const Element& category, const Element* link) {
    const Node node{.entry = &category, .link = link, .name = tidy(category.attribute("name"))};
    const Queries queries(package_, army_, node, Counts::listed);
    add_constraints({node, queries, truth(false)});
  }

  void add_force(const Element& force) {
    if (army_.forces.size() > 1) {
      // Even a kind with nothing to forbid needs a limit, which is what offers it to the army.
      const std::vector<const Node*> barred = units_without_place(army_, force);
      book_.add(
          {.title = barred.empty() ? "Units (any may join)" : "Units (those that this kind of force has no place for)",
           .body = barred.empty() ? "require true" : "at most 0 " + package_.selection_of(army_, "", barred),
           .is_for_each_force = true});
    }
    const Node node{.entry = &force, .name = tidy(force.attribute("name"))};
    const Queries queries(package_, army_, node, Counts::listed);
    if (!queries.hidden().constant) {
      package_.omit(army_, "hiding of a kind of force", node.name, force);
    }
    add_constraints({node, queries, truth(false)});
    for (const Element& link : force.items("categoryLinks")) {
      if (const Element* category = package_.follow(army_, link, "categoryEntry")) {
        add_category(*category, &link);
      }
    }
  }

  void leave_out(const Element& holder, const std::string& kind, const std::string& name) {
    for (const Element& constraint : holder.items("constraints")) {
      package_.omit(army_, kind, name, constraint);
      tally(package_.limits, constraint, false);
    }
  }

  /// It holds in every force, so a force's link to the category adds nothing unless it changes it.
  bool is_categorys_own(const Node& node, const Element& constraint) const {
    if (node.link == nullptr || node.link->tag != "categoryLink") {
      return false;
    }
    const std::vector<Element>& own = node.entry->items("constraints");
    const std::vector<Change> changes = changes_of(army_, {node.link});
    return army_.matching.contains(node.entry->attribute("id")) &&
           std::any_of(own.begin(), own.end(), [&](const Element& each) { return &each == &constraint; }) &&
           std::none_of(changes.begin(), changes.end(), [&](const Change& change) {
             return change.modifier->attribute("field") == constraint.attribute("id");
           });
  }

  void add_constraints(const Subject& subject) {
    for (const Element* constraint : subject.node.items("constraints")) {
      if (is_categorys_own(subject.node, *constraint)) {
        continue;
      }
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
    if (amount.is(-1) || (hidden.is(1) && (type != "max" || !army_.was_force_asked))) {
      return "";
    }
    if (type != "min" && type != "max" && type != "exactly") {
      return "the type " + type;
    }
    if (!scope.is_army && package_.find(army_, constraint.attribute("scope"), "forceEntry") != nullptr) {
      return "";  // It is for another kind of force.
    }
    if (package_.other_cost_types.contains(constraint.attribute("field"))) {
      return "another kind of cost";
    }
    if (!scope.is_army && (scope.selection == nullptr || scope.selection == &node)) {
      return scope.obstacle.empty() ? "a scope that does not hold the entry" : scope.obstacle;
    }
    // Taking a hidden entry is an error of its own, so only a minimum needs to know.
    const Formula is_off = any_of({type == "max" ? truth(false) : hidden,
                                   may_be_negative(amount) ? compare(amount, "==", number(-1)) : truth(false)});
    std::string field = constraint.attribute("field");
    const bool is_of_limit = field.starts_with("limit::");
    if (constraint.flag("percentValue")) {
      amount = times(times(amount, number(0.01)), queries.measure(scope, field, "any", true));
    }
    field.erase(0, is_of_limit ? field.find("::") + 2 : 0);
    if (node.entry->tag == "forceEntry") {
      return add_force_bound(subject, scope, {type, amount, is_off, field});
    }
    if (field == "forces" || (!scope.is_army && constraint.flag("percentValue"))) {
      return field == "forces" ? "a count of forces" : "a percentage within a unit";
    }
    const Bound bound{type, amount, is_off, field};
    return scope.is_army ? add_army_bound(subject, constraint, scope, bound)
                         : add_unit_bound(subject, constraint, scope, bound);
  }

  static bool may_be_negative(const Formula& amount) {
    return !amount.constant && amount.text.find('-') != std::string::npos;
  }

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
      const std::string demand = bound.amount.constant ? "a unit takes " + bound.demand() + each : "a unit needs some";
      add_unit_test(node, test, taken.constant ? demand : "", is_met_by_default || is_fixed_maximum ? demand : "");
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
    std::vector<const Node*> units;
    if (members != army_.matching.end()) {
      std::copy_if(members->second.begin(), members->second.end(), std::back_inserter(units),
                   [](const Node* member) { return member->parent == nullptr; });
    }
    const bool is_of_units = members == army_.matching.end()
                                 ? is_category
                                 : units.size() == members->second.size() || (is_category && !is_deep);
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
    const std::string key = fmt::format("{} {} {} {} {} {} {}", filter, bound.field, bound.type, bound.amount.text,
                                        is_off.text, scope.is_roster, is_deep);
    if (bound.amount.is_known() && is_off.is_known() && !army_.was_force_asked && army_bounds_.contains(key)) {
      return "";
    }
    // A quota names what it counts, and so needs no value that counts across the roster.
    const Formula taken = queries.measure(is_of_units ? Scope{.is_army = true} : scope, bound.field, filter, is_deep);
    const Formula test = any_of({is_off, compare(taken, bound.sign(), bound.amount)});
    if (!test.is_known() || test.reads_unit()) {
      return test.is_known() ? "both the unit and the rest of the list" : test.obstacle;
    }
    if (!army_.was_force_asked) {
      army_bounds_.insert(key);
    }
    if (test.is(1) || (bound.type == "min" && bound.amount.is(0))) {
      return "";
    }
    if (is_of_units) {
      add_quota(node, scope, {bound.type, bound.amount, is_off, bound.field},
                package_.selection_of(army_, filter, units));
    } else {
      book_.add({.title = node.name + bound.rate_in_words(),
                 .body = "require " + test.about("") +
                         (taken.constant ? " else \"the list needs some, and none is on offer\"" : ""),
                 .is_for_each_force = !scope.is_roster});
    }
    return "";
  }

  /// A force's own constraints count all that it holds, or else the forces of its kind.
  std::string add_force_bound(const Subject& subject, const Scope& scope, const Bound& bound) {
    const Node& node = subject.node;
    const bool is_of_forces = bound.field == "forces";
    if (bound.type == "min" && bound.amount.is(0)) {
      return "";
    }
    // A minimum would have to hold even where the list has no force of the kind.
    if (is_of_forces ? bound.type != "max" : scope.is_roster && army_.forces.size() > 1) {
      return is_of_forces ? "a count of forces" : "all the forces of one kind together";
    }
    const Formula taken =
        subject.queries.measure(scope, bound.field, is_of_forces ? node.entry->attribute("id") : "any", false);
    const Formula test = any_of({bound.is_off, compare(taken, bound.sign(), bound.amount)});
    if (test.is_known() && is_of_forces) {
      book_.add({.title = "Forces of the kind " + node.name, .body = "require " + test.about("")});
    } else if (test.is_known()) {
      add_quota(node, scope, bound, "Unit");
    }
    return test.obstacle;
  }

  void add_quota(const Node& node, const Scope& scope, const Bound& bound, const std::string& counted) {
    const Formula& amount = bound.amount;
    const bool is_share = bound.is_share(!scope.is_roster);
    const std::string how_many = is_share                                         ? decimal_text(amount.rate->amount)
                                 : bound.type != "min" && may_be_negative(amount) ? "max(0, " + amount.about("") + ")"
                                                                                  : amount.text;
    book_.add({.title = node.name + (is_share ? "" : bound.rate_in_words()),
               .body = fmt::format("{} {} {}{}{}", bound.words(), how_many,
                                   bound.field == "selections" ? "" : "points of ", counted,
                                   is_share ? " per " + decimal_text(amount.rate->step) + " " + amount.rate->of : ""),
               .when = bound.is_off.is(0) ? "" : negation(bound.is_off).about(""),
               .is_for_each_force = !scope.is_roster});
  }

  /// `refusal` is empty unless buying the option is the one way to fail.
  void add_unit_test(const Node& node, const Formula& test, const std::string& message, const std::string& refusal) {
    if (!test.is(1) && test.is_known()) {
      book_.add({.title = node.name,
                 .body = test.text,
                 .message = message,
                 .is_for_each_force = test.reads_force,
                 .node = &node,
                 .refusal = node.option != nullptr && !test.reads_army ? refusal : ""});
    }
  }

  Package& package_;
  Army& army_;
  LimitBook book_;
  std::set<std::string> army_bounds_;
};

}  // namespace

std::string write_limits(Package& package, Army& army) { return LimitWriter(package, army).write(); }

}  // namespace drillbook::translate
