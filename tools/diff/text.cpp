// A comparison, for a terminal.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "tools/diff/output.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::diff {
namespace {

using report::Ink;
using report::inked;

constexpr std::size_t most_changes_shown = 30;
constexpr std::size_t most_lines_shown = 8;
constexpr std::size_t most_questions_shown = 15;
constexpr std::size_t most_causes_shown = 5;

std::string figure(const Headline& headline, double value) {
  if (!headline.is_chance) {
    return report::decimal(value);
  }
  return value <= 0 ? "0%" : value >= 1 - 1e-15 ? "100%" : report::percentage(value);
}

std::string move_text(const Headline& headline) {
  const double gap = headline.after - headline.before;
  std::string size = figure(headline, std::abs(gap));
  if (headline.is_chance) {
    size.pop_back();  // Not "points", which to a wargamer are a cost.
  }
  return fmt::format("{} {} -> {} ({}{})", headline.label, figure(headline, headline.before),
                     figure(headline, headline.after), gap < 0 ? "-" : "+", size);
}

std::string value_text(const Headline& headline) { return headline.label + " " + figure(headline, headline.after); }

std::string sampling_note(const Question& question) {
  const auto& sampling =
      question.after->odds->sampling ? question.after->odds->sampling : question.before->odds->sampling;
  return sampling ? fmt::format(", in {} with seed {}", report::counted(sampling->trials, "trial"), sampling->seed)
                  : "";
}

std::string reason_of(const Reply& reply) { return reply.errors.empty() ? "" : reply.errors.front().text; }

class Writer {
 public:
  Writer(const Comparison& comparison, const report::Style& style) : comparison_(comparison), style_(style) {}

  std::string write() {
    write_changes();
    if (comparison_.questions.empty()) {
      text_ += "\nThere are no odds to compare. Give a query, or save a `question` or declare a `fight`.\n";
    }
    write_group(Verdict::moved, "Odds that moved, the most first");
    write_group(Verdict::within_noise, "Within noise: more --trials may tell");
    write_group(Verdict::added, "Answered only now");
    write_group(Verdict::removed, "No longer asked");
    write_group(Verdict::failed, "Cannot be answered");
    write_group(Verdict::unchanged, "Did not move");
    if (comparison_.has_more_match_ups) {
      text_ += "Not every match-up was tried: --most N tries more.\n";
    }
    return std::move(text_);
  }

 private:
  void line(std::size_t indent, const std::string& words, Ink ink = Ink::plain) {
    text_ += std::string(indent, ' ') + inked(words, ink, style_.colour) + "\n";
  }

  /// Calls `write` for as many as are to be shown, and says how many were not.
  template <class Items, class Write>
  void shortened(const Items& items, std::size_t most, std::size_t indent, const Write& write) {
    const std::size_t shown = style_.every_row || items.size() <= most + 1 ? items.size() : most;
    std::for_each_n(items.begin(), shown, write);
    if (shown < items.size()) {
      line(indent, fmt::format("and {} more, which --all shows", items.size() - shown), Ink::faint);
    }
  }

  std::string cited(Span span, bool is_new) const {
    return span.file == 0 ? "" : citation(span, sources_of(comparison_, is_new));
  }

  void write_changes() {
    const std::vector<Change>& changes = comparison_.changes;
    line(0, (changes.empty() ? "No declaration" : report::counted(changes.size(), "declaration")) + " changed",
         Ink::bold);
    shortened(changes, most_changes_shown, 2, [&](const Change& change) {
      const bool is_whole = change.how != Change::How::changed;
      const std::string place = is_whole ? "  " + cited(change.span, change.how == Change::How::added) : "";
      line(2, fmt::format("{} {} {}{}", name_of(change.how), change.kind, change.name, place));
      if (!is_whole || style_.every_row) {
        shortened(change.lines, most_lines_shown, 4, [&](const ChangedLine& changed) {
          const std::string where = cited(changed.place, changed.is_new);
          line(4, fmt::format("{} {}{}{}", changed.is_new ? '+' : '-', where, where.empty() ? "" : "  ", changed.text),
               changed.is_new ? Ink::green : Ink::red);
        });
      }
    });
  }

  /// A line is cited where it now stands, or if nothing took its place, where it stood.
  void write_causes(const Question& question) {
    std::map<std::size_t, std::vector<const ChangedLine*>> by_change;
    for (const Cause& cause : question.causes) {
      by_change[cause.change].push_back(&comparison_.changes[cause.change].lines[cause.line]);
    }
    shortened(by_change, most_causes_shown, 6, [&](const auto& entry) {
      const Change& change = comparison_.changes[entry.first];
      const bool is_new = entry.second.back()->is_new;
      std::vector<std::string> places;
      std::set<std::string> seen;
      for (const ChangedLine* changed : entry.second) {
        std::string place = cited(changed->place, changed->is_new);
        if (changed->is_new == is_new && (places.empty() || change.how == Change::How::changed) &&
            seen.insert(place).second) {
          places.push_back(std::move(place));
        }
      }
      line(6,
           fmt::format("through {} {} ({}{})", change.kind, change.name, is_new ? "" : "was ", fmt::join(places, ", ")),
           Ink::faint);
    });
  }

  void write_question(const Question& question) {
    const Headline& headline = question.movement.headline;
    line(2, question.title, Ink::cyan);
    switch (question.verdict) {
      case Verdict::moved:
      case Verdict::within_noise:
        line(4, fmt::format("{}; {} of the odds moved{}", move_text(headline),
                            figure({.is_chance = true}, question.movement.distance), sampling_note(question)));
        break;
      case Verdict::added: line(4, value_text(headline) + "; before, " + reason_of(*question.before)); break;
      case Verdict::removed:
      case Verdict::failed:
        line(4, (question.before->odds ? "was " + value_text(headline) + "; now, " : "") + reason_of(*question.after));
        break;
      case Verdict::unchanged: line(4, value_text(headline)); break;
    }
    write_causes(question);
  }

  void write_group(Verdict verdict, const std::string& heading) {
    std::vector<const Question*> group;
    for (const Question& question : comparison_.questions) {
      if (question.verdict == verdict) {
        group.push_back(&question);
      }
    }
    if (group.empty()) {
      return;
    }
    text_ += "\n";
    if (verdict == Verdict::unchanged && !style_.every_row) {
      line(0, report::counted(group.size(), "question") + " did not move.");
      return;
    }
    line(0, heading, Ink::bold);
    shortened(group, verdict == Verdict::failed ? group.size() : most_questions_shown, 2,
              [&](const Question* question) { write_question(*question); });
  }

  const Comparison& comparison_;
  const report::Style& style_;
  std::string text_;
};

}  // namespace

std::string comparison_text(const Comparison& comparison, const report::Style& style) {
  return Writer(comparison, style).write();
}

std::string standing_text(const Comparison& comparison, const report::Style& style) {
  std::string text;
  std::size_t match_ups_unlisted = 0;
  for (const Question& question : comparison.questions) {
    if (question.is_match_up && question.after->odds && !style.every_row) {
      ++match_ups_unlisted;
      continue;
    }
    const std::string answer =
        question.after->odds ? value_text(question.movement.headline) : reason_of(*question.after);
    text += fmt::format("  {}: {}\n", inked(question.title, Ink::cyan, style.colour), printable(answer));
  }
  if (match_ups_unlisted > 0) {
    text += fmt::format("  {}, which --all shows\n", report::counted(match_ups_unlisted, "match-up"));
  }
  return text;
}

}  // namespace drillbook::diff
