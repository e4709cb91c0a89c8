// What the parts of one sheet share: the ruleset, its wording and its numbered assumptions.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/driver/compilation.h"
#include "tools/sheet/html.h"
#include "tools/sheet/wording.h"

namespace drillbook::sheet {

class Book {
 public:
  explicit Book(Compilation& compilation);

  /// Every declaration of one kind, in order.
  template <class Kind>
  std::vector<std::pair<const ast::Declaration*, const Kind*>> declared() const {
    std::vector<std::pair<const ast::Declaration*, const Kind*>> found;
    for (const link::Declaration& declaration : compilation.ruleset().declarations) {
      if (const auto* node = std::get_if<Kind>(&declaration.syntax.node)) {
        found.emplace_back(&declaration.syntax, node);
      }
    }
    return found;
  }

  bool is_from_library(const ast::Declaration& declaration) const;
  /// The game's title and version, with any variants stacked on it.
  std::string title() const;
  std::string title_of(const ast::Declaration& declaration) const;

  /// Footnote marks for these assumptions, and for any that the latest wording rested on.
  Html marks(std::vector<ast::Name> assumptions);
  /// A rule's title and marks, and then what it does.
  Html rule_entry(const std::string& name);
  /// The entries of these rules and of all that they grant, in alphabetical order.
  Html rule_entries(std::set<std::string> names);
  /// The rules that this one may give to its carrier.
  std::vector<std::string> granted_by(const std::string& name) const;
  /// Starts a new sheet of paper.
  Html page(const std::string& heading, const Html& body) const;
  /// Every assumption that was marked.
  Html footnotes() const;

  Compilation& compilation;
  Wording wording;

 private:
  std::map<std::string, const ast::Declaration*> rules_;
  std::vector<std::string> marked_;
};

}  // namespace drillbook::sheet
