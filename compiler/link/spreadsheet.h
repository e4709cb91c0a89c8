// Finds the table in a file that a spreadsheet saved, among its titles, margins and notes.
#pragma once

#include <cstddef>
#include <string>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/ast.h"

namespace drillbook::link {

/// What marks the row of headings.
struct Headings {
  bool of_units = false;  // An `id` or `name` column.
  std::string first_key;  // Otherwise a column of this name, or a `\` corner.
};

/// Reports a table that would take too much memory.
bool has_room_for(std::size_t cells, Span table, Diagnostics& diagnostics);

/// Fills in the rows of a grid that names a file, all of one length. False after an error.
bool read_spreadsheet(ast::Grid& grid, const Headings& headings, Sources& sources, Diagnostics& diagnostics);

}  // namespace drillbook::link
