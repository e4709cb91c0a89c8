#include "tools/format/rows.h"

#include <algorithm>
#include <string_view>

#include "compiler/source/unicode.h"
#include "compiler/syntax/literals.h"
#include "tools/report/table.h"

namespace drillbook::format {
namespace {

using Widths = std::vector<std::size_t>;

/// A longer cell sticks out, or else one of them could swell a file by its length times the rows.
constexpr std::size_t widest_cell = 200;

/// A row with no cells: a ruled line is drawn again, and one that is blank or has a comment is kept.
std::string ruled_line(std::string_view written, const Widths& widths) {
  const std::size_t stroke = written.find_first_of("-=");
  if (stroke == std::string_view::npos || written.find('#') != std::string_view::npos) {
    return std::string(trimmed(written));
  }
  std::string line = "|";
  for (const std::size_t width : widths) {
    line += std::string(width + 2, written[stroke]) + "|";
  }
  return line;
}

std::string padded_row(const Sources& sources, Span row, const std::vector<ast::Name>& cells, const Widths& widths) {
  std::string line = "|";
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string_view cell = sources.text(cells[column].span);
    const std::size_t padding = widths[column] - std::min(widths[column], report::width_of(cell));
    line.append(" ").append(cell).append(padding, ' ').append(" |");
  }
  const std::string_view rest = sources.text({row.file, cells.back().span.end, row.end});
  const std::size_t comment = rest.find('#');
  return comment == std::string_view::npos ? line : line.append("  ").append(trimmed(rest.substr(comment)));
}

}  // namespace

std::vector<std::string> aligned_rows(const Sources& sources, const std::vector<Span>& rows) {
  std::vector<std::vector<ast::Name>> table;
  Widths widths;
  for (const Span row : rows) {
    const auto& cells = table.emplace_back(syntax::split_row(sources, row));
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::size_t width = report::width_of(sources.text(cells[column].span));
      widths[column] = std::max(widths[column], width > widest_cell ? 0 : width);
    }
  }
  std::vector<std::string> lines;
  lines.reserve(rows.size());
  for (std::size_t at = 0; at < rows.size(); ++at) {
    lines.push_back(table[at].empty() ? ruled_line(sources.text(rows[at]), widths)
                                      : padded_row(sources, rows[at], table[at], widths));
  }
  return lines;
}

}  // namespace drillbook::format
