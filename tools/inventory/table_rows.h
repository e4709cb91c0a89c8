// A table's rows as they are written, for the tools that show them with their amendments.
#pragma once

#include <string>
#include <vector>

#include "compiler/syntax/ast.h"

namespace drillbook::inventory {

/// Of two rows under one header, the later takes the place of the earlier if these are equal. A two-way table with no
/// `\` in its corner gives a result too, so some of its rows that do take another's place are not known to.
std::vector<std::string> key_cells(const ast::Table& table, const std::vector<ast::Name>& header,
                                   const std::vector<ast::Name>& row);

}  // namespace drillbook::inventory
