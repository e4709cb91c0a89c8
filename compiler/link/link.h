// Reads a ruleset with its bases, imports and stacked variants, and applies every change that they make.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/ast.h"

namespace drillbook::link {

struct Request {
  std::string rules;                                   // A name or a path; empty for no ruleset at all.
  std::vector<std::string> variants;                   // Stacked with --with.
  std::vector<std::filesystem::path> ruleset_folders;  // Where names are looked up, in order.
  std::filesystem::path stdlib_folder;
  /// An editor's text of .drill files, by `identity_of`, to be read in their place. As `decode_text` gives it.
  std::map<std::filesystem::path, std::string> unsaved;
};

/// One ruleset or variant, with the files that it imports.
struct Layer {
  std::string name;
  std::string title;
  std::string version;
  std::vector<int> bases;  // Every layer that it builds on, however indirectly.
  std::filesystem::path file;
};

struct Declaration {
  ast::Declaration syntax;  // With all amendments applied, and their assumptions added.
  int layer = 0;
};

struct Cell {
  ast::Name column;
  ast::Name text;
  bool decimal_comma = false;
};

/// A row such as `cavalry as dismounted`.
struct Profile {
  ast::Name rule;
  std::string title;
  std::vector<Cell> cells;
  std::vector<ast::Setting> settings;
};

/// One row of a `units` table, for one army.
struct Unit {
  ast::Name id;
  std::string army;
  std::string title;
  ast::Name type;
  std::vector<Cell> cells;             // All but id, name and rules; blank ones too.
  std::vector<ast::Setting> settings;  // From amendments, bases first. The last for a field takes its cell's place.
  std::vector<ast::Expr> rules;        // References and Calls, after every gain, loss and removal.
  std::vector<Profile> profiles;
  std::vector<ast::Name> assumptions;
};

struct Ruleset {
  /// Each after its bases, in an order that does not depend on the order of --with.
  std::vector<Layer> layers;
  int top = 0;  // The layer that was asked for.
  /// In order of layer and place. No headers, imports or units tables are left, and the only amendments are
  /// `amend every`, whose name is its type.
  std::vector<Declaration> declarations;
  std::vector<Unit> units;
  std::map<std::uint32_t, int> layer_of_file;
  std::vector<std::string> removed;    // Names that a variant took away, so that errors can say so.
  std::vector<ast::Name> assumptions;  // Those with no declaration left to carry them, as on a `remove`.
};

/// Nothing if a ruleset could not be found or read. After other errors the result is still fit to check.
std::optional<Ruleset> link(const Request& request, Sources& sources, Diagnostics& diagnostics);

}  // namespace drillbook::link
