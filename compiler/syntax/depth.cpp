#include "compiler/syntax/depth.h"

#include <algorithm>
#include <string>

#include "compiler/syntax/messages.h"

namespace drillbook::syntax {
namespace {

class Gauge {
 public:
  void pass(const Lexeme& previous, const Lexeme& lexeme) {
    place_ = lexeme.span;
    const bool is_prefix = lexeme.kind == Lex::NOT || (lexeme.kind == Lex::MINUS && !previous.ends_value());
    const bool opens_if = lexeme.kind == Lex::IF && previous.kind != Lex::ONLY;
    if (is_prefix || opens_if || lexeme.is_operator() || lexeme.kind == Lex::IS ||
        (lexeme.is({Lex::OPEN_ROUND, Lex::OPEN_SQUARE}) && previous.ends_value())) {
      ++levels_.back().chain;
    }
    if (lexeme.is_closer() || lexeme.is({Lex::COMMA, Lex::LINE_END, Lex::OPEN_BRACE})) {
      while (levels_.back().is_if) {
        leave();
      }
    }
    if (opens_if || lexeme.is_opener()) {
      levels_.push_back({.is_if = opens_if, .nesting = nesting() + 1});
    } else if (lexeme.is_closer() || (lexeme.kind == Lex::ELSE && levels_.back().is_if)) {
      leave();
    } else if (lexeme.is({Lex::COMMA, Lex::LINE_END})) {
      Level& level = levels_.back();
      level = {.nesting = level.nesting, .longest_before = level.longest()};
    }
    prefixes_ = is_prefix ? prefixes_ + 1 : 0;
    check();
  }

 private:
  /// What lies between two brackets, or between an `if` and its `else`.
  struct Level {
    bool is_if = false;
    std::size_t nesting = 0;
    std::size_t chain = 0;           // Steps in the item or statement that is being read.
    std::size_t longest_inside = 0;  // Among the levels within that item.
    std::size_t longest_before = 0;  // Among the earlier items.

    std::size_t longest() const { return std::max(longest_before, chain + longest_inside); }
  };

  std::size_t nesting() const { return levels_.back().nesting + prefixes_; }

  void leave() {
    const std::size_t longest = levels_.back().longest();
    levels_.pop_back();
    levels_.back().longest_inside = std::max(levels_.back().longest_inside, longest);
    check();
  }

  void check() const {
    if (nesting() > deepest_nesting) {
      reject(messages::syntax_too_deep, place_, {std::to_string(deepest_nesting)});
    }
    if (levels_.back().longest() > longest_chain) {
      reject(messages::syntax_chain_too_long, place_, {std::to_string(longest_chain)});
    }
  }

  std::vector<Level> levels_{1};
  std::size_t prefixes_ = 0;
  Span place_;
};

}  // namespace

void check_depth(Lexemes lexemes) {
  if (lexemes.size() > longest_declaration) {
    reject(messages::declaration_too_long, lexemes[0].span, {std::to_string(longest_declaration)});
  }
  Gauge gauge;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    gauge.pass(lexemes[at - 1], lexemes[at]);
  }
}

}  // namespace drillbook::syntax
