#include "tools/serve/cards.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "compiler/army/judge_text.h"
#include "compiler/source/read_file.h"
#include "tools/ask/answer.h"
#include "tools/diff/changes.h"
#include "tools/diff/movement.h"
#include "tools/report/markup.h"
#include "tools/report/words.h"
#include "tools/serve/charts.h"
#include "tools/serve/html.h"

namespace drillbook::serve {
namespace {

/// A variant goes by what it adds to its base's title.
std::string side_title(const Sides& sides, const Compilation* side) {
  const std::string title = title_of(side->ruleset());
  const std::string stem = title_of(sides.front()->ruleset()) + " + ";
  return title.starts_with(stem) ? title.substr(stem.size()) : title;
}

std::optional<Lowered> lower_on(Compilation& side, const Question& question) {
  const std::vector<Saved> saved = question.is_saved ? side.questions() : std::vector<Saved>();
  std::size_t namesakes = 0;
  for (std::size_t number = 0; number < saved.size(); ++number) {
    if (saved[number].title == question.title && namesakes++ == question.namesakes_before) {
      return side.lower_question(number, Narration::off);
    }
  }
  return side.lower_query(question.query, Narration::off);
}

std::optional<ask::Odds> odds_on(Compilation& side, const Question& question, const ask::Method& method) {
  const auto lowered = lower_on(side, question);
  if (!lowered) {
    return std::nullopt;
  }
  ask::Answer answer = ask::answer(*lowered, side.limits, method);
  if (const auto* failure = std::get_if<ask::Failure>(&answer)) {
    side.diagnostics.add(failure->diagnostic);
    return std::nullopt;
  }
  return std::get<ask::Odds>(std::move(answer));
}

std::string method_words(const std::vector<Series>& all) {
  std::vector<std::string> ways;
  for (const Series& series : all) {
    const auto& sampling = series.odds.sampling;
    ways.push_back(sampling ? fmt::format("Sampled from {}, seed {}; margins are at 95% confidence.",
                                          report::counted(sampling->trials, "trial"), sampling->seed)
                            : "Exact.");
  }
  const std::string both = ways.front() == ways.back() ? ways.front()
                                                       : fmt::format("{}: {} {}: {}", all.front().title, ways.front(),
                                                                     all.back().title, ways.back());
  return both + (all.size() == 2 ? " A change in a chance is in percentage points." : "");
}

std::optional<army::Verdict> verdict_on(Compilation& side, const std::string& list) {
  const Span file = side.sources.add("list", decode_text(list).value_or(printable(list)));
  return army::judge_text(file, side.checker(), side.limits);
}

std::string verdict_html(const army::Verdict& verdict, const Sources& sources) {
  std::string html =
      verdict.problems.empty()
          ? element("p", "verdict legal", "The list is legal.")
          : element("p", "verdict illegal",
                    "The list is not legal: " + report::counted(verdict.problems.size(), "problem") + ".");
  for (const Diagnostic& problem : verdict.problems) {
    html += element("p", "problem", fmt::format("Line {}: {}", sources.position(problem.span).line, problem.text));
  }
  html += "<table class=\"prices\"><thead><tr>" + element("th", "", verdict.army.empty() ? "Unit" : verdict.army) +
          "<th>Points</th></tr></thead><tbody>";
  std::string group;
  for (const army::PricedLine& line : verdict.lines) {
    if (std::exchange(group, line.group) != line.group) {
      html += "<tr>" + element("th", "", group) + "<td></td></tr>";
    }
    html += "<tr>" + element("td", "", fmt::format("{} × {}", line.count, line.title)) +
            element("td", "", line.points.get_str()) + "</tr>";
  }
  const std::string limit = verdict.points_limit ? fmt::format(" of {}", *verdict.points_limit) : "";
  return html + "</tbody><tfoot><tr><th>In all</th>" + element("td", "", verdict.points.get_str() + limit) +
         "</tr></tfoot></table>" + assumptions_html(verdict.assumptions, sources);
}

}  // namespace

std::string title_of(const Sides& sides) {
  const std::string first = title_of(sides.front()->ruleset());
  return sides.size() == 1 ? first : first + " compared with " + side_title(sides, sides.back());
}

std::vector<Question> saved_questions(const Sides& sides) {
  std::vector<Question> questions;
  std::set<std::pair<std::string, std::size_t>> seen;
  for (auto side = sides.rbegin(); side != sides.rend(); ++side) {
    std::map<std::string, std::size_t> namesakes;
    for (const auto& [title, span] : (*side)->questions()) {
      if (const std::size_t before = namesakes[title]++; seen.emplace(title, before).second) {
        questions.push_back({title, std::string((*side)->sources.text(span)), true, before});
      }
    }
  }
  return questions;
}

Card odds_card(const Sides& sides, const Question& question, const ask::Method& method) {
  Card card;
  std::vector<Series> all;
  std::string troubles;
  std::string assumptions;
  for (Compilation* side : sides) {
    auto odds = odds_on(*side, question, method);
    const std::vector<Diagnostic> said = side->diagnostics.take();
    card.failures = odds ? std::vector<Diagnostic>() : said;
    if (odds) {
      assumptions = assumptions_html(odds->assumptions, side->sources);
      all.push_back({side_title(sides, side), std::move(*odds)});
    } else if (sides.size() > 1) {
      troubles += element("p", "note", "No answer under " + side_title(sides, side) + ":");
    }
    troubles += diagnostics_html(said, side->sources);
  }
  card.is_answered = !all.empty();
  diff::Movement movement;
  if (all.size() == 2) {
    movement = diff::movement_between(all[0].odds, all[1].odds);
    card.moved = movement.is_any() && !movement.is_within_noise ? movement.distance : 0;
  } else if (sides.size() == 2) {
    card.moved = static_cast<double>(all.size());  // An answer that came or went has moved altogether.
  }
  card.html = fmt::format("<article class=\"card\" data-query=\"{}\">", report::escape_markup(question.query)) +
              element("h3", "", question.title) +
              (question.title == question.query ? "" : element("code", "query", question.query));
  if (card.is_answered) {
    card.html += charts_html(all, movement) + element("p", "note", method_words(all)) + assumptions;
  }
  card.html += troubles + "</article>";
  return card;
}

std::string changes_card(const diff::Version& base, const diff::Version& variant, bool is_open) {
  using How = diff::Change::How;
  std::vector<diff::Change> changes = diff::changes_between(base, variant);
  std::erase_if(changes, [](const diff::Change& one) { return one.kind == "example" || one.kind == "question"; });
  std::string html = fmt::format("<details class=\"card changes\"{}>", is_open ? " open" : "") +
                     element("summary", "", "The variant makes " + report::counted(changes.size(), "change"));
  for (const diff::Change& change : changes) {
    const char* unless_added = change.how == How::removed ? "Removes" : "Changes";
    html += element(
        "h4", "", fmt::format("{} {} {}", change.how == How::added ? "Adds" : unless_added, change.kind, change.name));
    for (const diff::ChangedLine& line : change.lines) {
      html += element("pre", line.is_new ? "side-1" : "side-0", (line.is_new ? "+ " : "− ") + line.text);
    }
  }
  return html + "</details>";
}

Card army_card(const Sides& sides, const std::string& list) {
  Card card;
  for (Compilation* side : sides) {
    const auto verdict = verdict_on(*side, list);
    card.is_answered = card.is_answered || verdict;
    card.html += "<article class=\"card\">" + element("h3", "", "Army list under " + side_title(sides, side)) +
                 (verdict ? verdict_html(*verdict, side->sources) : "") +
                 diagnostics_html(side->diagnostics.take(), side->sources) + "</article>";
  }
  card.html = "<div class=\"abreast\">" + card.html + "</div>";
  return card;
}

}  // namespace drillbook::serve
