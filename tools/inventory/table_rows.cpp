#include "tools/inventory/table_rows.h"

#include <algorithm>
#include <numeric>

#include "compiler/check/cells.h"

namespace drillbook::inventory {
namespace {

/// Keys come first, unless the header names them all. The last key of a two-way table has no column.
std::vector<std::size_t> key_columns(const ast::Table& table, const std::vector<ast::Name>& header) {
  const std::size_t keys = table.keys.size();
  const bool is_two_way = keys >= 2 && header.size() >= keys && header[keys - 2].text.find('\\') != std::string::npos;
  std::vector<std::size_t> named;
  for (const ast::Parameter& key : table.keys) {
    const auto column = std::find_if(header.begin(), header.end(),
                                     [&](const ast::Name& cell) { return check::spells(cell.text, key.name.text); });
    if (column != header.end()) {
      named.push_back(static_cast<std::size_t>(column - header.begin()));
    }
  }
  std::vector<std::size_t> first(is_two_way ? keys - 1 : keys);
  std::iota(first.begin(), first.end(), 0);
  return !is_two_way && named.size() == keys ? named : first;
}

}  // namespace

std::vector<std::string> key_cells(const ast::Table& table, const std::vector<ast::Name>& header,
                                   const std::vector<ast::Name>& row) {
  std::vector<std::string> cells;
  for (const std::size_t column : key_columns(table, header)) {
    if (column < row.size()) {
      cells.push_back(row[column].text);
    }
  }
  return cells;
}

}  // namespace drillbook::inventory
