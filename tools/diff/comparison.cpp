#include "tools/diff/comparison.h"

#include <algorithm>
#include <utility>

#include "compiler/lower/messages.h"
#include "tools/diff/match_ups.h"
#include "tools/diff/reach.h"

namespace drillbook::diff {
namespace {

/// Pairs that the rules refuse do not count towards the limit, but each takes time.
constexpr std::size_t pairs_tried_per_match_up = 5;

bool is_refused(const Reply& reply) {
  return !reply.errors.empty() && reply.errors.front().code == messages::requirement_failed.code;
}

Reached reach_of(const Version& version, const Reply& reply) {
  return reply.job ? reached_by(version.compilation.model(), *reply.job) : Reached{};
}

bool reaches(const Reached& reached, const Change& change, const ChangedLine& line) {
  if (change.kind == "question" && change.how != Change::How::changed) {
    return false;  // Both versions were asked the same, so saving it moved nothing.
  }
  return (change.kind != "unit" || reached.units.contains(change.name)) &&
         std::any_of(reached.spans.begin(), reached.spans.end(),
                     [&](Span span) { return overlaps(span, line.anchor); });
}

class Comparer {
 public:
  Comparer(Version& before, Version& after)
      : before_(before), after_(after), comparison_{&before, &after, changes_between(before, after)} {}

  Comparison compare(const Scope& scope) {
    if (scope.query) {
      const Ask asked{*scope.query, *scope.query};
      add(answered(asked, asked), false);
    } else {
      add_saved_questions();
    }
    if (scope.with_match_ups || comparison_.questions.empty()) {
      add_match_ups(scope.most_match_ups);
    }
    std::stable_sort(
        comparison_.questions.begin(), comparison_.questions.end(), [](const Question& one, const Question& other) {
          return one.verdict != other.verdict ? one.verdict < other.verdict : rank_of(one) > rank_of(other);
        });
    return std::move(comparison_);
  }

 private:
  static double rank_of(const Question& question) {
    return question.movement.is_any() ? question.movement.distance : 0;
  }

  Question answered(const Ask& of_before, const Ask& of_after) {
    const Reply& before = before_.reply_to(of_before);
    return {of_after.title, of_after.query, false, &before, &after_.reply_to(of_after, &before)};
  }

  /// A question that only one version saves is put to the other as a query.
  void add_saved_questions() {
    std::vector<Ask> earlier = before_.saved_questions();
    for (const Ask& asked : after_.saved_questions()) {
      const auto match =
          std::find_if(earlier.begin(), earlier.end(), [&](const Ask& each) { return each.title == asked.title; });
      add(answered(match == earlier.end() ? Ask{asked.title, asked.query} : *match, asked), false);
      if (match != earlier.end()) {
        earlier.erase(match);
      }
    }
    for (const Ask& asked : earlier) {
      add(answered(asked, {asked.title, asked.query}), true);
    }
  }

  void add_match_ups(std::size_t most) {
    const std::size_t most_tried = most * pairs_tried_per_match_up;
    const std::vector<std::string> queries = match_ups(before_, after_, comparison_.changes, most_tried + 1);
    std::size_t added = 0;
    for (std::size_t tried = 0; tried < queries.size(); ++tried) {
      if (added == most || tried == most_tried) {
        comparison_.has_more_match_ups = true;
        return;
      }
      const Ask asked{queries[tried], queries[tried]};
      Question question = answered(asked, asked);
      question.is_match_up = true;
      const bool may_go = is_refused(*question.after) || !question.after->job;
      if (!may_go || (question.before->job && !is_refused(*question.before))) {
        add(std::move(question), may_go);
        ++added;
      }
    }
  }

  void add(Question question, bool may_go) {
    const auto& before = question.before->odds;
    const auto& after = question.after->odds;
    if (before || after) {
      question.movement = movement_between(before ? *before : *after, after ? *after : *before);
    }
    if (!after) {
      question.verdict = may_go ? Verdict::removed : Verdict::failed;
    } else if (!before) {
      question.verdict = Verdict::added;
    } else if (question.movement.is_any()) {
      question.verdict = question.movement.is_within_noise ? Verdict::within_noise : Verdict::moved;
    }
    if (question.verdict != Verdict::unchanged && !comparison_.changes.empty()) {
      trace(question);
    }
    comparison_.questions.push_back(std::move(question));
  }

  void trace(Question& question) const {
    const Reached old_reach = reach_of(before_, *question.before);
    const Reached new_reach = reach_of(after_, *question.after);
    for (std::size_t change = 0; change < comparison_.changes.size(); ++change) {
      const std::vector<ChangedLine>& lines = comparison_.changes[change].lines;
      for (std::size_t line = 0; line < lines.size(); ++line) {
        if (reaches(lines[line].is_new ? new_reach : old_reach, comparison_.changes[change], lines[line])) {
          question.causes.push_back({change, line});
        }
      }
    }
  }

  Version& before_;
  Version& after_;
  Comparison comparison_;
};

}  // namespace

Comparison compare(Version& before, Version& after, const Scope& scope) {
  return Comparer(before, after).compare(scope);
}

}  // namespace drillbook::diff
