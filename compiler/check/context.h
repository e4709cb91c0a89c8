// What the checker knows while it works.
//
// A fault is thrown as a Refusal and caught round each statement, cell and declaration, so one run reports many. A
// name whose declaration was refused is marked broken, and its uses are refused without another word.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/check/dependencies.h"
#include "compiler/check/model.h"
#include "compiler/link/link.h"
#include "compiler/source/diagnostics.h"

namespace drillbook::check {

struct Refusal {
  std::optional<Diagnostic> diagnostic;
};

[[noreturn]] void refuse(Diagnostic diagnostic);
[[noreturn]] void refuse(const Message& message, Span span, const std::vector<std::string>& arguments = {});
[[noreturn]] void refuse_quietly();

struct Symbol {
  enum class Kind : std::uint8_t {
    broken,
    enumeration,
    record,
    measure,
    die,
    period,
    state,
    army,
    routine,
    rule,
    category,
    unit,
    limit,
  };
  Kind kind = Kind::broken;
  int id = no_id;
};

using Names = Symbol::Kind;

/// Work that is done when first needed, since declarations may stand in any order.
struct Pending {
  enum class Stage : std::uint8_t { waiting, running, done, refused };
  ast::Name name;
  std::function<void()> work;
  Stage stage = Stage::waiting;
};

struct Context {
  Context(const link::Ruleset& ruleset, const Sources& sources, Diagnostics& diagnostics)
      : ruleset(ruleset), sources(sources), diagnostics(diagnostics) {}

  /// Runs the work, and reports its refusal if it has one.
  bool attempt(const std::function<void()>& work);
  /// Refuses if the work was refused, or needs its own result.
  void finish(Pending& pending);

  /// Null if nothing has that name. Refuses quietly if it is broken.
  const Symbol* find(const std::string& name) const;
  /// The id of a name that must be of one kind.
  int resolve(const ast::Name& name, Names kind) const;
  [[noreturn]] void refuse_unknown(const ast::Name& name, const std::string& wanted,
                                   const std::vector<std::string>& candidates) const;
  bool was_removed(const std::string& name) const;
  std::vector<std::string> names_of(std::initializer_list<Names> kinds) const;
  std::string describe(const Symbol& symbol) const;

  /// The author's own words, shortened and in quotes.
  std::string quote(Span span) const;
  Named name_of(const ast::Name& name, const std::string& title = {}, const std::vector<ast::Name>& reasons = {});
  Node text(const std::string& value, Span span);
  int add_local(const ast::Name& name, Type type, bool is_mutable = false);
  int add_field(Field field);
  /// Bookkeeping for a rule, kept by its carriers or else by the game.
  int add_hidden_field(int rule, Type type, int resets_each = no_id);

  const link::Ruleset& ruleset;
  const Sources& sources;
  Diagnostics& diagnostics;
  Model model;
  Dependencies dependencies;
  std::unordered_map<std::string, Symbol> symbols;
  std::unordered_map<std::string, std::vector<Node>> enum_members;
  std::unordered_map<const link::Declaration*, int> declared_ids;
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> assumption_ids;  // By file and place.
  std::map<std::string, int> measure_uses;
  std::map<int, Pending> pending_measures;
  std::map<int, Pending> pending_dice;
  std::map<int, Pending> pending_results;                     // Routines whose type comes from their body.
  std::vector<std::pair<int, ast::Expr>> unchecked_defaults;  // By field.
  std::set<int> broken_fields;
  /// By file and place, each var that starts as dice, and whether it keeps them: see `ask_to_keep_dice`.
  std::map<std::pair<std::uint32_t, std::uint32_t>, bool> dice_vars;
  int depth = 0;
  std::int64_t items_of_ranges = 0;  // In all cells so far.
};

std::string listed(const std::vector<std::string>& words, const std::string& last_joint = "and");

}  // namespace drillbook::check
