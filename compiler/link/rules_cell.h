// Reads the `rules` cell of a unit, and compares its entries.
#pragma once

#include <string>
#include <vector>

#include "compiler/link/catalogue.h"

namespace drillbook::link {

/// References and Calls. A rule may go by its name, its title, or its name in printed form.
std::vector<ast::Expr> read_rules_cell(const ast::Name& cell, Catalogue& catalogue);

/// Of a Reference or a Call.
const std::string& rule_name(const ast::Expr& rule);

}  // namespace drillbook::link
