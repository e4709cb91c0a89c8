#include "compiler/check/table_rows.h"

#include <algorithm>
#include <numeric>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

using Cells = std::vector<ast::Name>;

class GridReader {
 public:
  GridReader(Scope& scope, const Routine& table, const ast::Grid& grid)
      : scope_(scope), table_(table), grid_(grid), header_(grid.rows.front()), key_columns_(table.parameters.size()) {
    std::iota(key_columns_.begin(), key_columns_.end(), 0);
    if (holds_key(0, 0)) {
      refuse(messages::table_needs_header, header_.front().span, {table.name, key(0).name});
    }
    if (is_two_way()) {
      key_columns_.pop_back();
      for (std::size_t column = key_columns_.size(); column < header_.size(); ++column) {
        top_keys_.push_back(read_key(scope, text_of(header_[column]), key(key_columns_.size()).type));
      }
    } else {
      match_key_columns();
    }
    for (std::size_t column = 0; column < header_.size(); ++column) {
      if (std::find(key_columns_.begin(), key_columns_.end(), column) == key_columns_.end()) {
        result_columns_.push_back(column);
      }
    }
    const std::size_t results = result_columns_.size();
    if (results == 0 || (results > 1 && top_keys_.empty() && !table.result.is(Is::record))) {
      refuse(messages::wrong_columns, header_.front().span,
             {table.name, std::to_string(table.parameters.size() + 1), std::to_string(header_.size())});
    }
  }

  void read(const Cells& cells, TableRow row, std::vector<TableRow>& rows) const {
    if (cells.size() != header_.size()) {
      refuse(messages::ragged_table, cells.front().span,
             {std::to_string(cells.size()), std::to_string(header_.size())});
    }
    row.span = cells.front().span;
    for (std::size_t i = 0; i < key_columns_.size(); ++i) {
      row.keys.push_back(read_key(scope_, text_of(cells[key_columns_[i]]), key(i).type));
    }
    if (top_keys_.empty()) {
      read_result(cells, row);
      rows.push_back(std::move(row));
      return;
    }
    for (std::size_t i = 0; i < top_keys_.size(); ++i) {
      const ast::Name& cell = cells[key_columns_.size() + i];
      TableRow& crossing = rows.emplace_back(row);
      crossing.keys.push_back(top_keys_[i]);
      crossing.result = read_cell(scope_, text_of(cell), table_.result);
      crossing.result_text = cell.text;
      crossing.span = cell.span;
    }
  }

 private:
  const Local& key(std::size_t position) const { return scope_.model.locals[table_.parameters[position].local]; }
  CellText text_of(const ast::Name& cell) const { return {cell.text, cell.span, grid_.decimal_comma}; }

  /// It says so with a `\` in the corner, or its header goes on with values of the last key.
  bool is_two_way() const {
    const std::size_t last = key_columns_.size() - 1;
    if (key_columns_.size() < 2 || header_.size() <= last) {
      return false;
    }
    return header_[last - 1].text.find('\\') != std::string::npos || holds_key(last, last);
  }

  /// Whether a cell of the header is a value of a key, and not its name.
  bool holds_key(std::size_t column, std::size_t position) const {
    try {
      read_key(scope_, text_of(header_[column]), key(position).type);
      return !spells(header_[column].text, key(position).name) && !key(position).type.present().is(Is::text);
    } catch (const Refusal&) {
      return false;
    }
  }

  /// Keys go by position, unless their headers name them all in another order.
  void match_key_columns() {
    const auto end = header_.end();
    std::vector<std::size_t> named;
    for (std::size_t i = 0; i < key_columns_.size(); ++i) {
      const auto column =
          std::find_if(header_.begin(), end, [&](const ast::Name& cell) { return spells(cell.text, key(i).name); });
      if (column == end) {
        return;
      }
      named.push_back(column - header_.begin());
    }
    key_columns_ = named;
  }

  bool has_column_per_field() const {
    if (!table_.result.is(Is::record)) {
      return false;
    }
    const std::vector<int>& fields = scope_.model.records[table_.result.id].fields;
    return result_columns_.size() > 1 || std::any_of(fields.begin(), fields.end(), [&](int field) {
             return spells(header_[result_columns_[0]].text, scope_.model.fields[field].name);
           });
  }

  void read_result(const Cells& cells, TableRow& row) const {
    for (const std::size_t column : result_columns_) {
      row.result_text += cells[column].text + "|";
    }
    if (!has_column_per_field()) {
      row.result = read_cell(scope_, text_of(cells[result_columns_[0]]), table_.result);
      return;
    }
    const int record = table_.result.id;
    row.result = make_node(Does::create, table_.result, row.span);
    for (const std::size_t column : result_columns_) {
      read_field_cells(scope_, record, header_[column], text_of(cells[column]), row.result.children);
    }
    require_fields(scope_.context, record, row.result.children, {"this row", row.span});
    scope_.use(scope_.model.records[record].vertex, row.span);
  }

  Scope& scope_;
  const Routine& table_;
  const ast::Grid& grid_;
  const Cells& header_;
  std::vector<std::size_t> key_columns_;
  std::vector<std::size_t> result_columns_;
  std::vector<Key> top_keys_;
};

}  // namespace

void read_rows(Scope& scope, const Routine& table, const ast::Grid& grid, int grid_number,
               std::vector<TableRow>& rows) {
  if (grid.rows.empty()) {
    refuse_quietly();  // The earlier phases have said why.
  }
  const GridReader reader(scope, table, grid);
  if (grid.rows.size() == 1) {
    refuse(messages::has_no_members, grid.rows[0][0].span, {table.name});
  }
  bool is_sound = true;
  for (std::size_t i = 1; i < grid.rows.size(); ++i) {
    is_sound &=
        scope.context.attempt([&] { reader.read(grid.rows[i], {.grid = grid_number, .layer = grid.layer}, rows); });
  }
  if (!is_sound) {
    refuse_quietly();
  }
}

}  // namespace drillbook::check
