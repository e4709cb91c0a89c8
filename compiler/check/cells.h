// Reads a table's cell by the type of its column. Pipe rows and CSV files come through here alike.
#pragma once

#include <string_view>

#include "compiler/check/scope.h"

namespace drillbook::check {

/// A cell or a part of one.
struct CellText {
  std::string_view text;
  Span span;
  bool decimal_comma = false;

  /// The trimmed parts between separators.
  std::vector<CellText> split(std::string_view separator) const;
  CellText with(std::string_view part) const;
};

Node read_cell(Scope& scope, const CellText& cell, const Type& type);

/// Settings for the fields that a column names: one, or several as in `melee/shots`. A blank gives none.
void read_field_cells(Scope& scope, int record, const ast::Name& column, const CellText& cell,
                      std::vector<Node>& settings);

/// For comparing headers and cells with names, whatever their case and spacing.
bool spells(std::string_view written, const std::string& name);

/// As `spells`, for its name or its title, and with the same plus and minus signs.
bool spells_with_signs(std::string_view written, const Named& named);

}  // namespace drillbook::check
