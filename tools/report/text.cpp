#include "tools/report/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/ask/precision.h"
#include "tools/report/rows.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::report {
namespace {

constexpr int longest_bar = 30;

std::string bar(double share) {
  constexpr std::array<std::string_view, 8> part_blocks{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<std::size_t>(std::lround(share * longest_bar * 8));
  std::string text;
  for (std::size_t whole = 0; whole < eighths / 8; ++whole) {
    text += "█";
  }
  return text.append(part_blocks.at(eighths % 8));
}

template <class CellOf>
Column column(Column empty, const std::vector<Row>& rows, const CellOf& cell_of) {
  for (const Row& row : rows) {
    empty.cells.push_back(cell_of(row));
  }
  return empty;
}

Column margins(const std::vector<Row>& rows, std::uint64_t trials) {
  return column({"Margin"}, rows,
                [&](const Row& row) { return "±" + percentage(ask::margin_of(row.chance, trials), 1); });
}

Column bars(const std::vector<Row>& rows) {
  double greatest = 0;
  for (const Row& row : rows) {
    greatest = std::max(greatest, row.chance.probability);
  }
  return column({"", false, Ink::cyan}, rows, [&](const Row& row) { return bar(row.chance.probability / greatest); });
}

std::vector<Column> columns_for(const std::vector<Row>& rows, const ask::Odds& odds, const std::string& heading) {
  const bool is_ordered = rows.back().is_ordered;
  const bool is_certain = rows.size() == 1;
  std::vector<Column> columns;
  columns.push_back(column({heading, is_ordered}, rows, [](const Row& row) { return row.label; }));
  columns.push_back(column({"Chance"}, rows,
                           [&](const Row& row) { return is_certain ? "100%" : percentage(row.chance.probability); }));
  if (odds.sampling) {
    columns.push_back(margins(rows, odds.sampling->trials));
  }
  if (is_ordered && !is_certain) {
    columns.push_back({.heading = "At least", .cells = at_least_of(rows)});
  }
  if (!is_certain) {
    columns.push_back(bars(rows));
  }
  if (rows.front().chance.fraction) {
    columns.push_back(column({"Fraction", false}, rows, [](const Row& row) { return row.chance.fraction->get_str(); }));
  }
  return columns;
}

std::string mean_text(const ask::Odds& odds) {
  const auto mean = ask::mean_of(odds);
  if (!mean || odds.outcomes.size() == 1) {
    return {};
  }
  const std::string measure = odds.outcomes.front().value.kind == Datum::Kind::distance ? printable(odds.measure) : "";
  std::string text = "  Mean " + decimal(mean->value) + measure;
  if (odds.sampling) {
    text += " ±" + decimal(std::stod(fmt::format("{:.2g}", mean->margin))) + measure;
  } else if (mean->fraction && mean->fraction->get_den() != 1) {
    text += " (" + mean->fraction->get_str() + ")";
  }
  return text + "\n";
}

std::string method_text(const std::optional<ask::Sampling>& sampling) {
  if (!sampling) {
    return "Exact.\n";
  }
  return fmt::format("Sampled: {}, seed {}, engine {}. Margins are at 95% confidence.\n{}",
                     counted(sampling->trials, "trial"), sampling->seed, name_of(sampling->engine),
                     sampling->instead_of_exact ? "The exact odds were too much work; --exact tries harder.\n" : "");
}

}  // namespace

std::string odds_tables(const ask::Odds& odds, const std::string& path, const Style& style) {
  const Datum& last = odds.outcomes.back().value;
  std::string text;
  if (last.kind == Datum::Kind::record && !last.items.empty()) {
    for (std::size_t field = 0; field < last.items.size(); ++field) {
      text += odds_tables(ask::field_odds(odds, field), (path.empty() ? "" : path + ".") + last.names[field], style);
    }
    return text;
  }
  if (!path.empty() && !odds.sampling && odds.outcomes.size() == 1) {
    return printable(fmt::format("  {} is always {}", path, label_of(last))) + "\n\n";
  }
  const auto [rows, note] = rows_of(odds, style.every_row);
  text = lay_out(columns_for(rows, odds, path.empty() ? "Outcome" : path), style.colour) + mean_text(odds);
  return text + (note.empty() ? "" : "  " + note + "\n") + "\n";
}

std::string odds_text(const ask::Odds& odds, const Sources& sources, const Style& style) {
  return odds_tables(odds, "", style) + method_text(odds.sampling) + reliance_text(odds.assumptions, sources, style);
}

std::string story_text(const ask::Story& story, std::size_t indent) {
  std::string text;
  for (const auto& [depth, line] : story.lines) {
    text += std::string(2 * (indent + depth), ' ') + printable(line) + "\n";
  }
  if (story.cut_short) {
    text += fmt::format("{}... The rest is left out after {}; --all tells more.\n", std::string(2 * indent, ' '),
                        counted(story.lines.size(), "line"));
  }
  return text;
}

std::string reliance_text(const std::vector<Assumption>& assumptions, const Sources& sources, const Style& style) {
  if (assumptions.empty()) {
    return style.list_assumptions ? "Rests on no assumptions.\n" : "";
  }
  const std::string opening = "Rests on " + counted(assumptions.size(), "assumption");
  if (style.list_assumptions) {
    return opening + ":\n" + assumptions_text(assumptions, sources);
  }
  return fmt::format("{}; --assumptions lists {}.\n", opening, assumptions.size() == 1 ? "it" : "them");
}

std::string assumptions_text(const std::vector<Assumption>& assumptions, const Sources& sources) {
  std::string text;
  for (const auto& [name, reason, span] : assumptions) {
    text += printable(fmt::format("  {} ({}): {}", name, citation(span, sources), reason)) + "\n";
  }
  return text;
}

}  // namespace drillbook::report
