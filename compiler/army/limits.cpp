#include <algorithm>

#include "compiler/army/inspection.h"
#include "compiler/army/messages.h"
#include "compiler/army/requirement.h"
#include "runtime/sample/fractions.h"

namespace drillbook::army {
namespace {

using Bound = ast::Limit::Bound;
using check::Does;
using check::Is;
using check::Node;
using sample::floor_of;

/// One limit, on the whole army or on one group.
class LimitInspector {
 public:
  LimitInspector(const Inspection& inspection, const check::Limit& limit, std::optional<std::size_t> group)
      : inspection_(inspection), limit_(limit), group_(group) {}

  void ask() const {
    Survey& survey = inspection_.survey;
    Node statement = limit_.requirement ? ask_requirement() : ask_quota();
    survey.add(limit_.when ? branch(survey.within(group_, *limit_.when), std::move(statement)) : std::move(statement));
  }

 private:
  /// What the report of a quota holds.
  enum Fact : std::uint8_t { amount, matches, per, per_matches };

  /// With no message of its own, a requirement that ends in a comparison is told by its two numbers.
  const Node* comparison_in(const Node& test) const {
    return limit_.requirement->message.children.empty() ? last_comparison(test) : nullptr;
  }

  Node ask_requirement() const {
    Survey& survey = inspection_.survey;
    const Node& test = limit_.requirement->test;
    const Node* failures = failures_in(test);
    return branch(survey.within(group_, test), {}, failures != nullptr ? report_units(*failures) : report_whole(test));
  }

  Node report_whole(const Node& test) const {
    Survey& survey = inspection_.survey;
    if (const Node* comparison = comparison_in(test)) {
      return survey.report(survey.within(group_, *comparison).children,
                           [*this, comparison](const Survey::Facts& facts) {
                             tell_numbers(*comparison, heading(), subject(), facts[0], facts[1]);
                           });
    }
    return survey.report(survey.within(group_, limit_.requirement->message).children,
                         [*this](const Survey::Facts& facts) { tell_words(heading(), facts); });
  }

  /// Reports which units fail, and then either the two numbers of each that does, or the message.
  Node report_units(const Node& failures) const {
    Survey& survey = inspection_.survey;
    const Survey::Members& members = survey.members(failures[0].id, group_);
    const auto each = [&](Does kind, const check::Type& type, const Node& list, const Node& value) {
      return with_id(failures.id, make_node(kind, type, limit_.span, list, survey.within(group_, value)));
    };
    const Node* comparison = comparison_in(failures[1][0]);
    std::vector<Node> values = survey.within(group_, limit_.requirement->message).children;
    if (comparison != nullptr) {
      const Node failing = each(Does::where, members.list.type, members.list, failures[1]);
      for (const Node& side : comparison->children) {
        values.push_back(each(Does::map, check::list_of(side.type), failing, side));
      }
    }
    values.push_back(each(Does::map, check::list_of(Is::truth), members.list, failures[1]));
    return survey.report(std::move(values), [*this, comparison, &members](const Survey::Facts& facts) {
      judge_units(facts, members.entries, comparison);
    });
  }

  void judge_units(const Survey::Facts& facts, const std::vector<std::size_t>& entries, const Node* comparison) const {
    std::size_t failed = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (facts.back().items[i].number == 0) {
        continue;
      }
      const Entry& entry = inspection_.roster.entries[entries[i]];
      const bool is_new_line = i == 0 || entries[i - 1] != entries[i];
      if (is_new_line && comparison != nullptr) {
        tell_numbers(*comparison, entry.span, inspection_.context.model.units[entry.creation.id].title,
                     facts[0].items[failed], facts[1].items[failed]);
      } else if (is_new_line) {
        tell_words(entry.span, {facts.begin(), facts.end() - 1});
      }
      ++failed;
    }
  }

  void tell_numbers(const Node& comparison, Span span, const std::string& who, const Datum& taken,
                    const Datum& allowed) const {
    const bool is_over = !comparison.is_binary(ast::Operator::greater_equal) && taken.number > allowed.number;
    add_problem(is_over ? messages::list_too_many : messages::list_too_few, span,
                {limit_.title, who, to_text(taken), to_text(allowed)});
  }

  void tell_words(Span span, const Survey::Facts& message) const {
    const std::string why = message.empty()
                                ? "the rules require that " + inspection_.context.quote(limit_.requirement->test.span)
                                : joined_text(message);
    add_problem(messages::list_requirement, span, {limit_.title, why});
  }

  Node over_members(Does kind, const check::Type& type, const check::Selection& selection) const {
    Survey& survey = inspection_.survey;
    return with_id(inspection_.context.model.records[selection.record].it,
                   make_node(kind, type, limit_.span, survey.members(selection.record, group_).list,
                             survey.within(group_, selection.test)));
  }

  Node ask_quota() const {
    Survey& survey = inspection_.survey;
    std::vector<Node> values{survey.within(group_, limit_.amount),
                             over_members(Does::map, check::list_of(Is::truth), limit_.counted)};
    if (limit_.per) {
      values.push_back(survey.within(group_, *limit_.per));
    }
    if (limit_.per_selection) {
      values.push_back(over_members(Does::count, Is::integer, *limit_.per_selection));
    }
    const std::vector<std::size_t>& entries = survey.members(limit_.counted.record, group_).entries;
    return survey.report(std::move(values),
                         [*this, &entries](const Survey::Facts& facts) { judge_quota(facts, entries); });
  }

  /// How many times over the amount applies.
  mpz_class multiple(const Survey::Facts& facts, bool is_maximum) const {
    if (!limit_.per) {
      return 1;
    }
    const Verdict& verdict = inspection_.verdict;
    const mpq_class size = limit_.per_selection   ? facts[per_matches].number
                           : verdict.points_limit ? mpq_class(*verdict.points_limit)
                                                  : verdict.points;
    const mpz_class whole = floor_of(size / std::max<mpq_class>(facts[per].number, 1));
    return whole < 1 && is_maximum && !limit_.per_selection ? 1 : whole;
  }

  std::string reckoning(const Survey::Facts& facts) const {
    if (!limit_.per) {
      return "";
    }
    return " (" + to_text(facts[amount]) + " per " + to_text(facts[per]) +
           (limit_.per_selection ? " qualifying units, of which it has " + to_text(facts[per_matches]) + ")"
                                 : " points)");
  }

  void judge_quota(const Survey::Facts& facts, const std::vector<std::size_t>& entries) const {
    const mpq_class most = facts[amount].number * multiple(facts, true);
    const mpq_class fewest = facts[amount].number * multiple(facts, false);
    mpq_class total = 0;
    std::optional<Span> first_too_many;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const PricedLine& line = inspection_.verdict.lines[entries[i]];
      total += facts[matches].items[i].number * (limit_.counts_points ? line.points / line.count : mpq_class(1));
      first_too_many = !first_too_many && total > most ? line.span : first_too_many;
    }
    // Commanders may well stand before the first brigade.
    if (group_ == 0 && inspection_.roster.groups.size() > 1 && total == 0 && inspection_.roster.kinds.offered.empty()) {
      return;
    }
    const auto tell = [&](const Message& message, Span span, const mpz_class& allowed) {
      const std::string unit = limit_.counts_points ? " points" : "";
      add_problem(message, span,
                  {limit_.title, subject(), total.get_str() + unit, allowed.get_str() + unit + reckoning(facts)});
    };
    if (limit_.bound != Bound::at_least && total > most) {
      tell(messages::list_too_many, first_too_many.value_or(heading()), floor_of(most));
    } else if (limit_.bound != Bound::at_most && total < fewest) {
      tell(messages::list_too_few, heading(), -floor_of(-fewest));
    }
  }

  Span heading() const { return inspection_.roster.groups[group_.value_or(0)].span; }

  std::string subject() const {
    const std::vector<Group>& groups = inspection_.roster.groups;
    if (!group_) {
      return "the list";
    }
    if (*group_ == 0) {
      const Kinds& kinds = inspection_.roster.kinds;
      const std::string kind =
          kinds.offered.empty() ? limit_.in_each : kinds.member(inspection_.context.model, kinds.offered.front()).title;
      return groups.size() == 1 ? "the list, as one " + kind + ","
                                : "what stands before the first " + (kinds.offered.empty() ? kind : "force");
    }
    return groups[*group_].title;
  }

  void add_problem(const Message& message, Span span, const std::vector<std::string>& arguments) const {
    inspection_.verdict.problems.push_back(make_diagnostic(message, span, arguments).also(limit_.span, "the rule"));
  }

  const Inspection& inspection_;
  const check::Limit& limit_;
  std::optional<std::size_t> group_;
};

}  // namespace

void inspect_limits(const Inspection& inspection) {
  const Roster& roster = inspection.roster;
  const check::Model& model = inspection.context.model;
  for (const check::Limit& limit : model.limits) {
    if (!holds_for(limit, roster.army)) {
      continue;
    }
    if (limit.in_each.empty()) {
      inspection.survey.rest_on(limit);
      LimitInspector(inspection, limit, std::nullopt).ask();
      continue;
    }
    const int kind = roster.kinds.of(model, limit);
    for (std::size_t group = roster.first_group(); group < roster.groups.size(); ++group) {
      if (kind == check::no_id || kind == roster.kind_of(group)) {
        inspection.survey.rest_on(limit);
        enter_group(inspection, group);
        LimitInspector(inspection, limit, group).ask();
      }
    }
  }
}

}  // namespace drillbook::army
