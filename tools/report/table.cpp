#include "tools/report/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/unicode.h"

namespace drillbook::report {
namespace {

/// A wider cell pushes its own row along, and leaves the others be.
constexpr std::size_t widest_column = 48;

std::size_t column_width(const Column& column) {
  std::size_t width = width_of(column.heading);
  for (const std::string& cell : column.cells) {
    width = std::max(width, width_of(printable(cell)));
  }
  return std::min(width, widest_column);
}

}  // namespace

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) {
    width += static_cast<std::size_t>(display_width(next_letter(text, at)));
  }
  return width;
}

std::string inked(std::string_view text, Ink ink, bool colour) {
  if (!colour || ink == Ink::plain || text.empty()) {
    return printable(text);
  }
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), printable(text));
}

std::string lay_out(const std::vector<Column>& columns, bool colour) {
  std::vector<std::string> lines(columns.front().cells.size() + 1);
  for (const Column& column : columns) {
    const std::size_t width = column_width(column);
    for (std::size_t row = 0; row < lines.size(); ++row) {
      const std::string text = printable(row == 0 ? column.heading : column.cells[row - 1]);
      const std::string padding(width - std::min(width, width_of(text)), ' ');
      const std::string cell = inked(text, row == 0 ? Ink::faint : column.ink, colour);
      lines[row] += "  " + (column.to_the_right ? padding + cell : cell + padding);
    }
  }
  std::string table;
  for (const std::string& line : lines) {
    table += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return table;
}

}  // namespace drillbook::report
