// Reads the `rules` cell of a unit, and compares its entries.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/link/catalogue.h"

namespace drillbook::link {

class RulesCells {
 public:
  /// Knows the titles of the rules that have been declared so far.
  explicit RulesCells(Catalogue& catalogue);

  /// References and Calls. A rule may go by its name, its title, or its name in printed form.
  std::vector<ast::Expr> read(const ast::Name& cell) const;

 private:
  std::string resolve(const std::string& printed) const;
  ast::Expr read_item(Span item) const;

  Catalogue& catalogue_;
  std::map<std::string, std::string> names_by_title_;
  std::map<std::string, std::string> names_by_title_and_signs_;
};

/// Of a Reference or a Call.
const std::string& rule_name(const ast::Expr& rule);

}  // namespace drillbook::link
