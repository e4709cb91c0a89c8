// Everything that a ruleset's rules do, in one list, and the words for it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/lower/probe.h"
#include "tools/report/json.h"

namespace drillbook::explain {

using lower::Probe;
using lower::Why;

struct Effect {
  enum class Kind : std::uint8_t { modifier, cost, trigger, reroll, grant };
  Kind kind = Kind::modifier;
  const check::Guard* guard = nullptr;
  int routine = check::no_id;  // What it aims at. A grant has none.
  std::string rule;            // The rule's name, which is empty for a trigger that stands alone.
  std::string title;
  std::string action;  // Such as "to_hit += 1" or "after shoot".
  std::optional<ast::Change> change;
};

class Effects {
 public:
  /// The model and sources must outlive this.
  Effects(const check::Model& model, const Sources& sources);

  const std::vector<Effect>& all() const { return all_; }
  const Effect& operator[](const check::Guard* guard) const { return all_[positions_.at(guard)]; }
  /// A value's modifiers come in the order of their layers.
  std::vector<const Effect*> aimed_at(int routine) const;

  /// Such as "Elite (troops.drill:12)".
  std::string cite(const Effect& effect) const;
  report::Json json(const Effect& effect) const;

  const check::Model& model;
  const Sources& sources;

 private:
  void add(Effect::Kind kind, const check::Guard& guard, int routine, const std::string& action);
  void add_modifiers(int routine);

  std::vector<Effect> all_;
  std::map<const check::Guard*, std::size_t> positions_;
  std::multimap<int, std::size_t> by_routine_;
};

/// "+=", "at most" and so on.
const char* spelling_of(ast::Change change);
/// As JSON gives them.
const char* name_of(Why why);
const char* name_of(Effect::Kind kind);

}  // namespace drillbook::explain
