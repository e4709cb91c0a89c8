// Ways to feed text to the front of the compiler and look at what comes out.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/link/link.h"
#include "compiler/syntax/parse.h"

namespace drillbook::testing {

using Strings = std::vector<std::string>;
using Files = std::map<std::string, std::string>;

/// With every operator and call in brackets, so that the shape of the tree shows.
std::string show(const ast::Expr& expression);
Strings texts(const std::vector<ast::Name>& names);

struct Reported {
  Sources sources;
  std::vector<Diagnostic> diagnostics;

  Strings codes() const;
  std::string rendered() const;
};

struct Parsed : Reported {
  explicit Parsed(const std::string& text);

  template <typename Node>
  const Node& node(std::size_t number = 0) const {
    return std::get<Node>(file.declarations.at(number).node);
  }
  /// Of the declarations, with `!` after each broken one.
  Strings names() const;

  ast::File file;
};

/// The tree of an expression, or the code of its error.
std::string tree_of(const std::string& expression);

/// A temporary folder of files, removed afterwards.
class Folder {
 public:
  explicit Folder(const Files& files);
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  std::filesystem::path path;
};

/// Links `main.drill` with the variants named. Rulesets are looked up in `rules/` and libraries in `stdlib/`.
struct Linked : Reported {
  explicit Linked(const Files& files, const Strings& variants = {});

  const link::Declaration& declaration(const std::string& name) const;
  template <typename Node>
  const Node& node(const std::string& name) const {
    return std::get<Node>(declaration(name).syntax.node);
  }
  Strings names() const;
  /// Each as "army.id 'Title' column=cell field:setting +rule".
  Strings units() const;

  std::optional<link::Ruleset> ruleset;
};

}  // namespace drillbook::testing
