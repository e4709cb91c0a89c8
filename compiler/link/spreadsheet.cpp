#include "compiler/link/spreadsheet.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/link/csv.h"
#include "compiler/link/locate.h"
#include "compiler/link/messages.h"
#include "compiler/source/look_alikes.h"
#include "compiler/source/messages.h"
#include "compiler/source/read_file.h"
#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

constexpr std::size_t most_cells = 1'000'000;
constexpr std::size_t most_cells_with_blanks = 4 * most_cells;  // A spreadsheet saves its margins too.
constexpr std::uint32_t bytes_sampled_for_delimiter = 1 << 16;
constexpr std::ptrdiff_t spaces_in_a_sentence = 3;

bool is_filled(const ast::Name& cell) { return !cell.empty(); }
std::size_t filled_count(const Row& row) {
  return static_cast<std::size_t>(std::count_if(row.begin(), row.end(), is_filled));
}
std::size_t first_filled(const Row& row) {
  return static_cast<std::size_t>(std::find_if(row.begin(), row.end(), is_filled) - row.begin());
}
std::size_t filled_end(const Row& row) {
  return static_cast<std::size_t>(row.rend() - std::find_if(row.rbegin(), row.rend(), is_filled));
}
bool is_comment(const ast::Name& cell) { return cell.text.starts_with("# "); }

bool is_sentence(const std::string& text) {
  return text.starts_with('*') || text.ends_with('.') || text.find(':') != std::string::npos ||
         std::count(text.begin(), text.end(), ' ') >= spaces_in_a_sentence;
}

bool is_label_of_totals(const ast::Name& cell) {
  const std::string name = name_from_words(cell.text);
  return name == "total" || name == "totals" || name == "subtotal" || name == "grand_total" || name == "sum";
}

bool has_marking_heading(const Row& row, const Headings& headings) {
  return std::any_of(row.begin(), row.end(), [&](const ast::Name& cell) {
    const std::string name = name_from_words(cell.text);
    return headings.of_units ? name == "id" || name == "name"
                             : !name.empty() && (name == name_from_words(headings.first_key) ||
                                                 cell.text.find('\\') != std::string::npos);
  });
}

std::optional<std::size_t> marked_header(const std::vector<Row>& rows, const Headings& headings,
                                         std::size_t least_cells) {
  const auto found = std::find_if(rows.begin(), rows.end(), [&](const Row& row) {
    return filled_count(row) >= least_cells && has_marking_heading(row, headings);
  });
  return found == rows.end() ? std::nullopt : std::optional<std::size_t>(found - rows.begin());
}

/// The commonest number of columns among rows of several cells, and how many rows have it.
std::pair<std::size_t, std::size_t> usual_width(const std::vector<Row>& rows) {
  std::map<std::size_t, std::size_t> rows_by_width;
  for (const Row& row : rows) {
    if (filled_count(row) > 1) {
      ++rows_by_width[filled_end(row)];
    }
  }
  std::pair<std::size_t, std::size_t> usual;
  for (const auto& [width, count] : rows_by_width) {
    usual = count >= usual.second ? std::pair{width, count} : usual;
  }
  return usual;
}

/// The first row of full width, whose corner may be blank.
std::optional<std::size_t> widest_header(const std::vector<Row>& rows) {
  const std::size_t right = usual_width(rows).first;
  std::size_t left = right;
  for (const Row& row : rows) {
    left = filled_count(row) > 1 ? std::min(left, first_filled(row)) : left;
  }
  const auto found = std::find_if(rows.begin(), rows.end(), [&](const Row& row) {
    return filled_end(row) >= right && filled_count(row) + 1 >= right - left;
  });
  return right == 0 || found == rows.end() ? std::nullopt : std::optional<std::size_t>(found - rows.begin());
}

/// Takes Excel's `sep=;` line off the front of the text.
std::optional<char> take_declared_delimiter(const Sources& sources, Span& text) {
  const Span line = sources.line(text);
  std::string_view words = sources.text(line);
  if (words.starts_with('"')) {
    words.remove_prefix(1);
  }
  if (words.size() < 5 || !(words.starts_with("sep=") || words.starts_with("SEP=")) || words[4] < '\t' ||
      words[4] > '~') {
    return std::nullopt;
  }
  text.begin = line.end;
  return words[4];
}

char guess_delimiter(const Sources& sources, Span text, const Headings& headings) {
  text.end = std::min(text.end, sources.line({text.file, std::min(text.end, bytes_sampled_for_delimiter), 0}).end);
  text.end = std::min<std::uint32_t>(text.end, most_cells);  // The last line may be of any length.
  char best = ',';
  std::tuple<bool, std::size_t> best_merit{false, 0};
  // In a tie the comma loses, since it also turns up within cells.
  for (const char delimiter : {'\t', ';', ','}) {
    const Csv csv = split_csv(sources, text, delimiter);
    const std::tuple merit{marked_header(csv.rows, headings, 2).has_value(), usual_width(csv.rows).second};
    if (merit > best_merit) {
      best = delimiter;
      best_merit = merit;
    }
  }
  return best;
}

bool has_decimal_point(const std::vector<Row>& rows) {
  return std::any_of(rows.begin(), rows.end(), [](const Row& row) {
    return std::any_of(row.begin(), row.end(), [](const ast::Name& cell) {
      return cell.text.find('.') != std::string::npos && parse_number(cell.text);
    });
  });
}

/// Cuts the table out of the rows from its header down.
class Cutter {
 public:
  Cutter(std::vector<Row> rows, const Headings& headings, char delimiter, Diagnostics& diagnostics)
      : rows_(std::move(rows)), headings_(headings), delimiter_(delimiter), diagnostics_(diagnostics) {}

  std::vector<Row> cut() {
    drop_notes_below();
    const auto is_passed_over = [](const Row& row) {
      return filled_count(row) == 0 || is_comment(row[first_filled(row)]);
    };
    rows_.erase(std::remove_if(rows_.begin() + 1, rows_.end(), is_passed_over), rows_.end());
    drop_totals();
    choose_columns();
    if (!has_room_for(rows_.size() * columns_.size(), rows_[0][0].span, diagnostics_)) {
      return {};
    }
    std::vector<Row> table;
    table.reserve(rows_.size());
    for (const Row& row : rows_) {
      report_cells_outside(row);
      const Span end{row.back().span.file, row.back().span.end, row.back().span.end};
      Row& kept = table.emplace_back();
      for (const std::size_t column : columns_) {
        kept.push_back(column < row.size() ? row[column] : ast::Name{"", end});
      }
    }
    return table;
  }

 private:
  /// Only a row of a single cell, with nothing but such rows below it, can be a note.
  void drop_notes_below() {
    std::size_t at = rows_.size();
    while (at > 1 && filled_count(rows_[at - 1]) <= 1 && filled_count(rows_[0]) > 1) {
      --at;
    }
    for (bool below_table = false; at < rows_.size(); ++at) {
      Row& row = rows_[at];
      if (filled_count(row) == 0 || is_comment(row[first_filled(row)])) {
        below_table = below_table || filled_count(row) == 0;
        continue;
      }
      const ast::Name& cell = row[first_filled(row)];
      below_table = below_table || is_sentence(cell.text);
      if (below_table || !headings_.of_units || !is_name(cell.text)) {
        diagnostics_.report(below_table ? messages::csv_note_ignored : messages::csv_unclear_row, cell.span);
        row.clear();
      }
    }
  }

  void drop_totals() {
    while (headings_.of_units && rows_.size() > 1) {
      const ast::Name& label = rows_.back()[first_filled(rows_.back())];
      if (!is_label_of_totals(label)) {
        return;
      }
      diagnostics_.report(messages::csv_totals_ignored, label.span);
      rows_.pop_back();
    }
  }

  void choose_columns() {
    const Row& header = rows_.front();
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (is_filled(header[column])) {
        columns_.insert(column);
      }
    }
    const std::size_t first = *columns_.begin();
    const bool has_blank_corner =
        first > 0 && !has_marking_heading(header, headings_) && !headings_.of_units &&
        std::any_of(rows_.begin(), rows_.end(), [&](const Row& row) { return first_filled(row) == first - 1; });
    if (has_blank_corner) {
      columns_.insert(first - 1);
    }
  }

  /// A spreadsheet pads every row to one length, so a longer row has had a cell split in two.
  void report_cells_outside(const Row& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (!is_filled(row[column]) || columns_.contains(column) || is_comment(row[column])) {
        continue;
      }
      const bool in_margin =
          column < *columns_.begin() || (column > *columns_.rbegin() && column < rows_.front().size());
      diagnostics_.report(in_margin ? messages::csv_note_ignored : messages::csv_cell_without_heading, row[column].span,
                          {delimiter_ == '\t' ? "tab" : std::string(1, delimiter_)});
      return;
    }
  }

  std::vector<Row> rows_;
  const Headings& headings_;
  char delimiter_;
  Diagnostics& diagnostics_;
  std::set<std::size_t> columns_;
};

/// Found without splitting, which takes many times the memory of the text.
std::size_t most_cells_in(std::string_view text, char delimiter) {
  return static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [&](char letter) { return letter == delimiter || letter == '\n'; }));
}

std::optional<Span> read_table_file(const ast::Name& file, Sources& sources, Diagnostics& diagnostics) {
  const Path path = path_beside(sources, file.span, file.text);
  const std::string ending = ending_of(path);
  if (ending == ".csv" || ending == ".tsv" || ending == ".txt") {
    return read_file(path, file.span, sources, diagnostics);
  }
  const bool is_workbook = ending.starts_with(".xls") || ending == ".ods" || ending == ".numbers";
  diagnostics.report(is_workbook ? messages::file_is_workbook : messages::wrong_file_ending, file.span,
                     {file.text, ".csv"});
  return std::nullopt;
}

}  // namespace

bool has_room_for(std::size_t cells, Span table, Diagnostics& diagnostics) {
  if (cells > most_cells) {
    diagnostics.report(messages::too_many_cells, table, {std::to_string(most_cells)});
  }
  return cells <= most_cells;
}

bool read_spreadsheet(ast::Grid& grid, const Headings& headings, Sources& sources, Diagnostics& diagnostics) {
  if (grid.file.empty()) {
    return true;
  }
  const std::size_t errors_before = diagnostics.error_count();
  std::optional<Span> text = read_table_file(grid.file, sources, diagnostics);
  if (!text) {
    return false;
  }
  warn_of_look_alikes(sources, {*text}, *text, diagnostics);
  const std::optional<char> declared = take_declared_delimiter(sources, *text);
  const char delimiter = declared ? *declared : guess_delimiter(sources, *text, headings);
  if (const std::size_t cells = most_cells_in(sources.text(*text), delimiter); cells > most_cells_with_blanks) {
    return has_room_for(cells, grid.file.span, diagnostics);
  }
  Csv csv = split_csv(sources, *text, delimiter);
  if (csv.unclosed_quote) {
    diagnostics.report(messages::csv_unclosed_quote, *csv.unclosed_quote);
    return false;
  }
  std::optional<std::size_t> header = marked_header(csv.rows, headings, 2);
  header = header ? header : widest_header(csv.rows);
  header = header ? header : marked_header(csv.rows, headings, 1);
  if (!header) {
    diagnostics.report(messages::csv_without_table, grid.file.span, {grid.file.text});
    return false;
  }
  csv.rows.erase(csv.rows.begin(), csv.rows.begin() + static_cast<std::ptrdiff_t>(*header));
  grid.rows = Cutter(std::move(csv.rows), headings, delimiter, diagnostics).cut();
  grid.decimal_comma = delimiter != ',' || !has_decimal_point(grid.rows);
  return diagnostics.error_count() == errors_before;
}

}  // namespace drillbook::link
