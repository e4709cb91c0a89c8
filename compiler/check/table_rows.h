// Reads a table's grid as rows of keys and a result, whichever way it is laid out.
#pragma once

#include "compiler/check/table_keys.h"

namespace drillbook::check {

struct TableRow {
  std::vector<Key> keys;
  Node result;
  std::string result_text;
  Span span;
  int grid = 0;  // 0 for the table itself, then each amendment.
  int layer = 0;
};

/// Reports each cell that cannot be read, and then refuses.
void read_rows(Scope& scope, const Routine& table, const ast::Grid& grid, int grid_number, std::vector<TableRow>& rows);

}  // namespace drillbook::check
