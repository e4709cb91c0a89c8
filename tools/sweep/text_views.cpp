// A grid's answers, for a terminal.
#include <fmt/core.h>

#include <algorithm>

#include "tools/report/table.h"
#include "tools/report/words.h"
#include "tools/sweep/views.h"

namespace drillbook::sweep {
namespace {

constexpr std::size_t usual_series = 12;
constexpr std::size_t usual_refusals = 3;
/// Longer names would make a square table too wide, so its columns are numbered and listed instead.
constexpr std::size_t longest_heading = 14;

std::string entry_text(const Results& results, const report::Series& series, std::size_t cell) {
  if (const auto& figure = series.figures[cell]) {
    return figure_text(*figure, series.is_chance);
  }
  return results.cells[cell].is_refused ? "-" : "error";
}

std::string long_table(const Results& results, std::size_t shown, bool colour) {
  std::vector<report::Column> columns;
  columns.reserve(results.axes.size());
  for (const Axis& axis : results.axes) {
    columns.push_back({axis.name, false});
  }
  for (std::size_t series = 0; series < shown; ++series) {
    columns.push_back({results.series[series].name});
  }
  for (std::size_t cell = 0; cell < results.cells.size(); ++cell) {
    const std::vector<std::size_t> positions = positions_of(results.axes, cell);
    for (std::size_t axis = 0; axis < positions.size(); ++axis) {
      columns[axis].cells.push_back(results.axes[axis].values[positions[axis]].label);
    }
    for (std::size_t series = 0; series < shown; ++series) {
      columns[positions.size() + series].cells.push_back(entry_text(results, results.series[series], cell));
    }
  }
  return lay_out(columns, colour) + "\n";
}

std::string square_table(const Results& results, const report::Series& series, bool numbers_columns, bool colour) {
  const Axis& down = results.axes[0];
  const Axis& across = results.axes[1];
  std::vector<report::Column> columns{{down.name + " \\ " + across.name, false}};
  for (const Value& value : across.values) {
    columns.push_back({numbers_columns ? fmt::format("({})", columns.size()) : value.label});
  }
  std::size_t cell = 0;
  for (const Value& value : down.values) {
    columns[0].cells.push_back(value.label);
    for (std::size_t column = 1; column < columns.size(); ++column) {
      columns[column].cells.push_back(entry_text(results, series, cell++));
    }
  }
  return "  " + inked(series.name, report::Ink::bold, colour) + "\n" + lay_out(columns, colour) + "\n";
}

std::string square_tables(const Results& results, std::size_t shown, bool colour) {
  const std::vector<Value>& across = results.axes[1].values;
  const bool numbers_columns = across.size() > 3 && std::any_of(across.begin(), across.end(), [](const Value& value) {
                                 return count_letters(value.label) > longest_heading;
                               });
  std::string text;
  for (std::size_t series = 0; series < shown; ++series) {
    text += square_table(results, results.series[series], numbers_columns, colour);
  }
  for (std::size_t column = 0; numbers_columns && column < across.size(); ++column) {
    text += fmt::format("  ({}) {}\n", column + 1, printable(across[column].label));
  }
  return text + (numbers_columns ? "\n" : "");
}

std::string refusals_text(const Results& results, bool lists_all) {
  std::string lines;
  std::size_t count = 0;
  for (std::size_t cell = 0; cell < results.cells.size(); ++cell) {
    if (results.cells[cell].is_refused && (++count <= usual_refusals || lists_all)) {
      const std::string& reason = std::get<ask::Failure>(results.cells[cell].answer).diagnostic.text;
      lines += "  " + printable(cell_name(results.axes, cell) + ": " + reason) + "\n";
    }
  }
  if (count > usual_refusals && !lists_all) {
    lines += fmt::format("  and {} more, which --all lists\n", report::with_commas(count - usual_refusals));
  }
  return count == 0 ? "" : fmt::format("The rules refuse {}, marked -:\n{}", report::counted(count, "cell"), lines);
}

}  // namespace

std::string cell_name(const std::vector<Axis>& axes, std::size_t cell) {
  std::string name;
  const std::vector<std::size_t> positions = positions_of(axes, cell);
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    name += fmt::format("{}{} = {}", axis == 0 ? "" : ", ", axes[axis].name, axes[axis].values[positions[axis]].label);
  }
  return name;
}

std::string grid_tables(const Results& results, const report::Style& style) {
  const std::size_t all = results.series.size();
  const std::size_t shown = style.every_row ? all : std::min(all, usual_series);
  const std::string tables =
      results.axes.size() == 2 ? square_tables(results, shown, style.colour) : long_table(results, shown, style.colour);
  return tables +
         (shown < all ? fmt::format("{} more can be seen with --all, or picked with --show.\n", all - shown) : "");
}

std::string method_note(const Results& results) {
  std::size_t exact = 0;
  const ask::Sampling* sampling = nullptr;
  for (const Cell& cell : results.cells) {
    if (const auto* odds = std::get_if<ask::Odds>(&cell.answer); odds != nullptr && odds->sampling) {
      sampling = &*odds->sampling;
    } else if (odds != nullptr) {
      ++exact;
    }
  }
  if (sampling == nullptr) {
    return exact == 0 ? "" : "Exact.";
  }
  return fmt::format("{}: {} a cell, seed {}. Margins are at 95% confidence.",
                     exact == 0 ? "Sampled" : "Exact, but sampled where there is a margin",
                     report::counted(sampling->trials, results.trial_noun), sampling->seed);
}

std::string grid_notes(const Results& results, const Sources& sources, const report::Style& style) {
  const std::string text = refusals_text(results, style.every_row);
  for (const Cell& cell : results.cells) {
    if (const auto* odds = std::get_if<ask::Odds>(&cell.answer)) {
      return text + method_note(results) + "\n" + report::reliance_text(odds->assumptions, sources, style);
    }
  }
  return {};
}

}  // namespace drillbook::sweep
