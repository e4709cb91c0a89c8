#include "tools/sheet/book.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "compiler/check/model.h"
#include "tools/ask/library.h"
#include "tools/inventory/layers.h"
#include "tools/sheet/sentences.h"

namespace drillbook::sheet {

Book::Book(Compilation& compilation) : compilation(compilation), wording(compilation) {
  for (const auto& [declaration, rule] : declared<ast::Rule>()) {
    rules_.emplace(declaration->name.text, declaration);
  }
}

bool Book::is_from_library(const ast::Declaration& declaration) const {
  static const std::string library = (ask::stdlib_folder() / "").string();
  return compilation.sources.name(declaration.span).starts_with(library);
}

std::string Book::title() const {
  const link::Ruleset& ruleset = compilation.ruleset();
  const link::Layer& top = ruleset.layers[ruleset.top];
  std::string title = inventory::layer_title(top) + (top.version.empty() ? "" : " " + top.version);
  for (int layer = 0; layer < std::ssize(ruleset.layers); ++layer) {
    if (layer != ruleset.top && std::find(top.bases.begin(), top.bases.end(), layer) == top.bases.end()) {
      title += " + " + inventory::layer_title(ruleset.layers[layer]);
    }
  }
  return title;
}

std::string Book::title_of(const ast::Declaration& declaration) const {
  return capitalised(declaration.title.empty() ? check::spaced(declaration.name.text) : declaration.title.text);
}

Html Book::marks(std::vector<ast::Name> assumptions) {
  const std::vector<ast::Name> worded = wording.take_assumptions();
  assumptions.insert(assumptions.end(), worded.begin(), worded.end());
  std::set<std::ptrdiff_t> numbers;
  for (const ast::Name& reason : assumptions) {
    auto known = std::find(marked_.begin(), marked_.end(), reason.text);
    if (known == marked_.end()) {
      known = marked_.insert(known, reason.text);
    }
    numbers.insert(known - marked_.begin() + 1);
  }
  return numbers.empty() ? Html{} : element("sup", fmt::format("†{}", fmt::join(numbers, ",")));
}

Html Book::rule_entry(const std::string& name) {
  const ast::Declaration& declaration = *rules_.at(name);
  const std::string words = rule_words(wording, std::get<ast::Rule>(declaration.node));
  const Html heading = element("b", title_of(declaration)) + marks(declaration.assumptions);
  return element("p.rule", heading + text(" " + words));
}

std::vector<std::string> Book::granted_by(const std::string& name) const {
  const std::vector<check::Rule>& rules = compilation.model().rules;
  std::vector<std::string> granted;
  for (const check::Rule& rule : rules) {
    if (std::any_of(rule.grants.begin(), rule.grants.end(),
                    [&](const check::Grant& grant) { return rules[grant.guard.rule].name == name; })) {
      granted.push_back(rule.name);
    }
  }
  return granted;
}

Html Book::rule_entries(std::set<std::string> names) {
  for (std::vector<std::string> waiting(names.begin(), names.end()); !waiting.empty();) {
    const std::vector<std::string> granted = granted_by(waiting.back());
    waiting.pop_back();
    std::copy_if(granted.begin(), granted.end(), std::back_inserter(waiting),
                 [&](const std::string& name) { return names.insert(name).second; });
  }
  Html entries;
  for (const std::string& name : names) {
    entries += rule_entry(name);
  }
  return entries;
}

Html Book::page(const std::string& heading, const Html& body) const {
  const Html header = element("header", element("h1", heading) + element("span", title()));
  return body.empty() ? body : element("section", header + body);
}

Html Book::footnotes() const {
  Html items;
  for (const std::string& reason : marked_) {
    items += element("li", reason);
  }
  const Html note = element("p", "What is marked † rests on a ruling that the game’s own text does not give.");
  return items.empty() ? items : element("aside", headed("Assumptions", note + element("ol.columns", items)));
}

}  // namespace drillbook::sheet
