#include <algorithm>

#include "compiler/army/inspection.h"
#include "compiler/army/messages.h"

namespace drillbook::army {
namespace {

using Bound = ast::Limit::Bound;
using check::Does;
using check::Is;
using check::Node;

mpz_class floor_of(const mpq_class& number) {
  mpz_class floor;
  mpz_fdiv_q(floor.get_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return floor;
}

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

  Node ask_requirement() const {
    Survey& survey = inspection_.survey;
    Node tell =
        survey.report(survey.within(group_, limit_.requirement->message).children, [*this](const Survey::Facts& facts) {
          const std::string why =
              facts.empty() ? "the rules require that " + inspection_.context.quote(limit_.requirement->test.span)
                            : joined_text(facts);
          add_problem(messages::list_requirement, heading(), {limit_.title, why});
        });
    return branch(survey.within(group_, limit_.requirement->test), {}, std::move(tell));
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
    if (group_ == 0 && inspection_.roster.groups.size() > 1 && total == 0) {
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
      return groups.size() == 1 ? "the list, as one " + limit_.in_each + ","
                                : "what stands before the first " + limit_.in_each;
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
  const bool has_loose_units =
      roster.groups.size() == 1 || (!roster.entries.empty() && roster.entries.front().group == 0);
  for (const check::Limit& limit : inspection.context.model.limits) {
    if (!limit.armies.empty() &&
        std::find(limit.armies.begin(), limit.armies.end(), roster.army) == limit.armies.end()) {
      continue;
    }
    inspection.survey.rest_on(limit);
    if (limit.in_each.empty()) {
      LimitInspector(inspection, limit, std::nullopt).ask();
      continue;
    }
    for (std::size_t group = has_loose_units ? 0 : 1; group < roster.groups.size(); ++group) {
      LimitInspector(inspection, limit, group).ask();
    }
  }
}

}  // namespace drillbook::army
