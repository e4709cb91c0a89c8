// Text as a row of words and signs. Outside this folder, link drillbook_lexeme_kinds to include it.
#pragma once

#include <LexemeKinds.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/diagnostics.h"

namespace drillbook::syntax {

/// Names the kinds of lexeme, as in `Lex::COMMA`.
using Lex = LexemeKinds;
using Kind = std::size_t;

/// The kind of whatever lies before the first lexeme or after the last.
inline constexpr Kind edge = std::numeric_limits<Kind>::max();

struct Lexeme {
  Kind kind = edge;
  Span span;
  std::uint32_t indent = 0;  // Of the line that it is on.

  bool is(std::initializer_list<Kind> kinds) const;
  bool is_reserved() const { return kind >= Lex::AND && kind <= Lex::WHILE; }
  bool is_declaring_word() const { return kind >= Lex::RULESET && kind <= Lex::EXAMPLE; }
  /// A word with a meaning in some places, and a name in all others.
  bool is_soft_word() const { return kind >= Lex::RULESET && kind <= Lex::WITH; }
  bool is_name() const { return kind == Lex::NAME || is_soft_word(); }
  bool is_opener() const { return is({Lex::OPEN_ROUND, Lex::OPEN_SQUARE, Lex::OPEN_BRACE}); }
  bool is_closer() const { return is({Lex::CLOSE_ROUND, Lex::CLOSE_SQUARE, Lex::CLOSE_BRACE}); }
  bool is_assignment() const { return kind >= Lex::ASSIGN && kind <= Lex::TIMES_ASSIGN; }
  bool is_comparison() const { return kind >= Lex::EQUAL && kind <= Lex::GREATER_EQUAL; }
  /// Stands between two values. Leaves out `is`, which may be a name.
  bool is_operator() const;
  bool ends_value() const;
  bool touches(const Lexeme& next) const { return span.end == next.span.begin; }
};

/// A view in which it is safe to look past either end.
class Lexemes : public std::span<const Lexeme> {
 public:
  using span::span;
  explicit Lexemes(std::span<const Lexeme> all) : span(all) {}

  const Lexeme& operator[](std::size_t at) const;
  Span whole() const { return {front().span.file, front().span.begin, back().span.end}; }
};

/// Spaces, comments and blank lines are left out, and no line end comes first or last.
std::vector<Lexeme> split_into_lexemes(std::string_view text, Span place);

/// How a keyword or sign is written. Empty for kinds with no one spelling.
std::string spelling_of(Kind kind);

/// Ends the reading of one declaration.
struct Mistake {
  Diagnostic diagnostic;
};

[[noreturn]] void reject(const Message& message, Span span, const std::vector<std::string>& arguments = {});

}  // namespace drillbook::syntax
