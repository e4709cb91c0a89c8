// Expressions in a rulebook's words. The results are plain text.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/check/model.h"
#include "compiler/driver/compilation.h"

namespace drillbook::sheet {

class Wording {
 public:
  explicit Wording(const Compilation& compilation);

  /// `is_shaken(attacker) and away > 20cm` gives "attacker is shaken and away is over 20cm".
  std::string words(const ast::Expr& expression);
  /// Such as "4+", "+1" or "−2", for what follows `needing` or `+=`.
  std::string needed(const ast::Expr& score);
  std::string with_sign(const ast::Expr& amount, bool is_subtracted);
  /// Of a declaration, an enum's member or `army.unit`. Any other name only loses its underscores.
  std::string title(const std::string& name) const;

  /// The assumptions behind the named numbers that were spelt out since the last call.
  std::vector<ast::Name> take_assumptions() { return std::exchange(assumed_, {}); }

 private:
  struct Speaker;

  const Sources& sources_;
  const check::Model& model_;
  std::map<std::string, std::string> titles_;
  std::map<std::string, const ast::Declaration*> constants_;
  std::set<std::string> flags_;  // The fields that are true or false.
  std::map<std::string, const check::Routine*> routines_;
  std::vector<ast::Name> assumed_;
};

/// The expression of a value that has no other statement, or null.
ast::Expr formula_of(const ast::Routine& value);

std::string capitalised(std::string text);

}  // namespace drillbook::sheet
