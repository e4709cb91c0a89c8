#include "tools/serve/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/check/model.h"
#include "tools/ask/precision.h"
#include "tools/report/markup.h"
#include "tools/report/rows.h"
#include "tools/report/words.h"
#include "tools/serve/html.h"

namespace drillbook::serve {
namespace {

/// Exact odds in doubles may differ by this much through rounding alone.
constexpr double rounding_error = 1e-10;

/// A variant may insert an enum member and so shift the ranks of the rest. Each takes the rank that it has there.
void match_ranks(ask::Odds& base, const ask::Odds& variant) {
  for (ask::Outcome& outcome : base.outcomes) {
    if (outcome.value.kind != Datum::Kind::choice) {
      continue;
    }
    const auto same = std::find_if(variant.outcomes.begin(), variant.outcomes.end(),
                                   [&](const ask::Outcome& other) { return other.value.text == outcome.value.text; });
    outcome.value.number =
        same != variant.outcomes.end() ? same->value.number : mpq_class(outcome.value.number + mpq_class(1, 2));
  }
}

bool is_word_or_truth(const Datum& value) {
  return value.kind == Datum::Kind::choice || value.kind == Datum::Kind::truth;
}

/// The rows of one series, cut just as those of the others are. The pooled probabilities decide the cuts, while the
/// fractions, which only get added up, carry this series' own chances.
report::Rows shared_rows(const std::vector<Series>& all, const Series& wanted) {
  ask::Odds pooled;
  for (const Series& series : all) {
    for (const auto& [value, chance] : series.odds.outcomes) {
      pooled.outcomes.push_back({value, {chance.probability / static_cast<double>(all.size())}});
    }
  }
  ask::merge_outcomes(pooled.outcomes);
  auto own = wanted.odds.outcomes.begin();
  for (auto& [value, chance] : pooled.outcomes) {
    const bool has_it = own != wanted.odds.outcomes.end() && compare(own->value, value) == 0;
    chance.fraction = has_it ? own->chance.probability : 0.0;
    chance.count = has_it ? (own++)->chance.count : 0;
    if (is_word_or_truth(value)) {
      const char* answer = value.number != 0 ? "yes" : "no";
      value.text = value.kind == Datum::Kind::truth ? answer : check::spaced(value.text);
      value.kind = Datum::Kind::choice;
    }
  }
  return report::rows_of(pooled, false);
}

/// At 95%. Empty unless it was sampled.
std::string margin_words(const ask::Chance& chance, const ask::Odds& odds) {
  return odds.sampling ? report::percentage(ask::margin_of(chance, odds.sampling->trials), 1) : "";
}

std::string chance_words(double probability, const ask::Odds& odds) {
  if (probability == 0) {
    return "0%";
  }
  return odds.outcomes.size() == 1 ? "100%" : report::percentage(probability);
}

/// The page finds a figure again by its key, to show what a save did to it.
std::string figure_html(const std::string& key, const std::string& text, const std::string& margin) {
  return fmt::format("<span class=\"figure\"><span data-key=\"{}\">{}</span>{}</span>", report::escape_markup(key),
                     report::escape_markup(text), margin.empty() ? "" : element("small", "", "±" + margin));
}

std::string change_cell(double change, double scale, bool is_noise) {
  if (std::abs(change) < rounding_error) {
    return element("td", "change same", "same");
  }
  const double size = std::abs(change) * scale;
  if (is_noise) {
    return element("td", "change same", "within noise");
  }
  if (size < 0.005) {
    return element("td", "change same", "<0.01");
  }
  return element("td", "change", fmt::format("{}{:.2f}", change > 0 ? "+" : "−", size));
}

std::string mean_row(const std::vector<Series>& all, const diff::Movement& movement, const std::string& path,
                     bool has_at_least) {
  std::string cells;
  std::vector<ask::Mean> means;
  for (const auto& [title, odds] : all) {
    const auto mean = ask::mean_of(odds);
    if (!mean) {
      return {};
    }
    const std::string measure = odds.outcomes.front().value.kind == Datum::Kind::distance ? odds.measure : "";
    cells += "<td>" +
             figure_html(fmt::format("{}/mean/{}", path, means.size()), report::decimal(mean->value) + measure,
                         odds.sampling ? fmt::format("{:.2g}", mean->margin) : "") +
             "</td>";
    means.push_back(*mean);
  }
  if (means.size() == 2) {
    cells += change_cell(means[1].value - means[0].value, 1, movement.is_noise(means[0], means[1]));
  }
  return fmt::format("<tfoot><tr><th scope=\"row\">Average</th>{}{}</tr></tfoot>", cells,
                     has_at_least ? "<td></td>" : "");
}

std::string heading_row(const std::vector<Series>& all, const std::string& path, bool has_at_least) {
  std::string html = "<thead><tr>" + element("th", "", path.empty() ? "Outcome" : path);
  if (all.size() == 2) {
    html += element("th", "series side-0", all[0].title) + element("th", "series side-1", all[1].title) +
            element("th", "change", "Change");
  } else {
    html += element("th", "series", "Chance") + (has_at_least ? element("th", "at-least", "At least") : "");
  }
  return html + "</tr></thead>";
}

std::string chart_html(std::vector<Series> all, const diff::Movement& movement, const std::string& path) {
  if (all.size() == 2) {
    match_ranks(all[0].odds, all[1].odds);
    ask::merge_outcomes(all[0].odds.outcomes);
  }
  std::vector<report::Rows> tables;
  double greatest = 0;
  for (const Series& series : all) {
    for (const report::Row& row : tables.emplace_back(shared_rows(all, series)).rows) {
      greatest = std::max(greatest, row.chance.probability);
    }
  }
  const auto& [rows, note] = tables.front();
  const bool has_at_least = all.size() == 1 && rows.back().is_ordered;
  const std::vector<std::string> at_least = report::at_least_of(rows);
  std::string html = "<div class=\"chart\"><table>" + heading_row(all, path, has_at_least) + "<tbody>";
  for (std::size_t row = 0; row < rows.size(); ++row) {
    html += "<tr><th scope=\"row\">" + report::escape_markup(rows[row].label) + "</th>";
    for (std::size_t side = 0; side < all.size(); ++side) {
      const ask::Odds& odds = all[side].odds;
      const ask::Chance& chance = tables[side].rows[row].chance;
      html += fmt::format(
          R"(<td><div class="bar side-{}">{}<svg aria-hidden="true"><rect width="{:.2f}%" height="100%" rx="2"/></svg></div></td>)",
          side,
          figure_html(fmt::format("{}/{}/{}", path, rows[row].label, side), chance_words(chance.probability, odds),
                      margin_words(chance, odds)),
          100 * chance.probability / greatest);
    }
    if (all.size() == 2) {
      const double before = tables[0].rows[row].chance.probability;
      const double after = tables[1].rows[row].chance.probability;
      html += change_cell(after - before, 100, movement.is_noise(before, after));
    }
    html += (has_at_least ? element("td", "at-least", at_least[row]) : "") + "</tr>";
  }
  // What follows the semicolon is advice for the command line.
  return html + "</tbody>" + mean_row(all, movement, path, has_at_least) + "</table>" +
         (note.empty() ? "" : element("p", "note", note.substr(0, note.find(';')) + ".")) + "</div>";
}

const Datum& greatest_value(const Series& series) { return series.odds.outcomes.back().value; }

std::string fields_html(const std::vector<Series>& all, const diff::Movement& movement, const std::string& path) {
  std::vector<std::string> names;
  for (const Series& series : all) {
    for (const std::string& name : greatest_value(series).names) {
      if (std::find(names.begin(), names.end(), name) == names.end()) {
        names.push_back(name);
      }
    }
  }
  std::string html;
  for (const std::string& name : names) {
    std::vector<Series> parts;
    for (const Series& series : all) {
      const std::vector<std::string>& own = greatest_value(series).names;
      if (const auto found = std::find(own.begin(), own.end(), name); found != own.end()) {
        parts.push_back({series.title, ask::field_odds(series.odds, static_cast<std::size_t>(found - own.begin()))});
      }
    }
    html += fields_html(parts, movement,
                        (path.empty() ? "" : path + ": ") + check::spaced(name) +
                            (parts.size() < all.size() ? " (only in " + parts.front().title + ")" : ""));
  }
  return names.empty() ? chart_html(all, movement, path) : html;
}

}  // namespace

std::string charts_html(const std::vector<Series>& all, const diff::Movement& movement) {
  return fields_html(all, movement, "");
}

}  // namespace drillbook::serve
