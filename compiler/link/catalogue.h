// Everything that the layers have declared so far, under its name.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/link/claims.h"
#include "compiler/link/load.h"

namespace drillbook::link {

struct Removal {
  int layer = 0;
  Span span;
};

struct Entry {
  ast::Declaration syntax;  // A unit has an empty `ast::Units` here, under its full name.
  std::optional<Unit> unit;
  int layer = 0;
  std::vector<int> declared_in;  // Only layers that build on one of these may change it.
  std::optional<Removal> removal;
  std::optional<int> vacated_by;            // The layer that removed an earlier rule of this name.
  std::map<std::string, int> removed_aims;  // Of a rule: which layer took away which effects.

  bool is_broken() const { return std::holds_alternative<ast::Broken>(syntax.node); }
};

/// Leaves out those that it has already.
void add_assumptions(Entry& entry, const std::vector<ast::Name>& assumptions);

/// The word that declares such a thing. Options, profiles and modifiers count as rules.
std::string kind_of(const ast::Declaration& declaration);
bool goes_by_title(const std::string& kind);
/// The kind that a keyword declares.
std::string kind_named(const std::string& keyword);

class Catalogue {
 public:
  Catalogue(const Stack& stack, Sources& sources, Diagnostics& diagnostics)
      : sources(sources), diagnostics(diagnostics), stack_(stack), claims_(stack.layers, diagnostics) {}

  /// Reports a name that is taken.
  void declare(Entry entry);
  /// Keeps a name from being reported as unknown.
  void declare_broken(const ast::Name& name);
  void replace(Entry entry);
  void remove(Entry& entry, Span removal);
  /// Every question or example (the kind) that the current layer can see.
  void remove_all(const std::string& kind, Span removal);

  /// Null if the name is free. Gives removed entries too. The kind matters only for questions and examples.
  const Entry* find(const std::string& name, const std::string& kind = "") const;
  /// Whether the current layer can see something of this name, or a unit with this id.
  bool has(const std::string& name) const;
  /// What `amend`, `remove` or `replace` (the verb) is to work on. Null after an error, or if that thing is broken.
  /// It is of the kind given, if there is one. It may have been removed by a layer that this one does not build on.
  Entry* target(const ast::Name& name, const std::string& kind, const std::string& verb);
  /// Whether the current layer should go ahead with a change: see `Claims::stake`.
  bool claim(const std::string& thing, const std::string& part, const std::string& content, Span span);
  bool claim(const Entry& entry, const std::string& part, const std::string& content, Span span);

  /// To suggest: all that the current layer can see, of one kind or of any.
  std::vector<std::string> names(const std::string& kind) const;
  /// Equal for grids with the same cells.
  static std::string content_of(const ast::Grid& grid);
  /// The layer in whose files the text was written.
  int layer_of(Span span) const { return stack_.origins.at(span.file).layer; }
  bool builds_on(int other) const { return link::builds_on(stack_.layers, layer, other); }
  bool has_base() const { return !stack_.layers[static_cast<std::size_t>(layer)].bases.empty(); }

  Sources& sources;
  Diagnostics& diagnostics;
  int layer = 0;  // The one being applied.
  std::deque<Entry> entries;

 private:
  bool is_visible(const Entry& entry) const;
  bool is_gone(const Entry& entry) const;
  bool is_present(const Entry& entry) const { return is_visible(entry) && !is_gone(entry); }
  std::string help_on_missing(const std::string& verb) const;
  std::string content_of(const Entry& entry) const;
  Entry* existing(const ast::Name& name, const std::string& kind, const std::string& verb);
  void report_wrong_kind(const ast::Name& name, const Entry& entry, const std::string& kind, const std::string& verb);

  const Stack& stack_;
  Claims claims_;
  std::map<std::string, Entry*> by_key_;
  std::multimap<std::string, Entry*> units_by_id_;
};

}  // namespace drillbook::link
