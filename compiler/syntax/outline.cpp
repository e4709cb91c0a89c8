#include "compiler/syntax/outline.h"

#include <utility>

#include "compiler/syntax/lines.h"
#include "compiler/syntax/messages.h"

namespace drillbook::syntax {
namespace {

/// Each closing bracket follows its opener in the lexer.
constexpr Kind closer_of(Kind opener) { return opener + 1; }
constexpr Kind opener_of(Kind closer) { return closer - 1; }

class Brackets {
 public:
  Inside inside() const {
    return open_.empty() ? Inside::nothing : open_.back().kind == Lex::OPEN_BRACE ? Inside::braces : Inside::brackets;
  }

  void pass(const Lexeme& lexeme) {
    // Braces never stand within round or square brackets.
    while (inside() == Inside::brackets && lexeme.is({Lex::OPEN_BRACE, Lex::CLOSE_BRACE})) {
      abandon_innermost();
    }
    if (lexeme.is_opener()) {
      open_.push_back(lexeme);
    } else if (lexeme.is_closer()) {
      close(lexeme);
    }
  }

  /// What would be wrong if the text ended here.
  std::optional<Diagnostic> fault() const {
    if (fault_ || open_.empty()) {
      return fault_;
    }
    return unclosed(inside() == Inside::braces && suspect_ ? *suspect_ : open_.back());
  }

 private:
  static Diagnostic unclosed(const Lexeme& opener) {
    return make_diagnostic(messages::unclosed_bracket, opener.span,
                           {spelling_of(opener.kind), spelling_of(closer_of(opener.kind))});
  }

  void abandon_innermost() {
    if (!fault_) {
      fault_ = unclosed(open_.back());
    }
    open_.pop_back();
  }

  void close(const Lexeme& closer) {
    if (!open_.empty() && closer_of(open_.back().kind) == closer.kind) {
      if (!suspect_ && open_.size() > 1 && closer.kind == Lex::CLOSE_BRACE && closer.indent < open_.back().indent) {
        suspect_ = open_.back();
      }
      open_.pop_back();
    } else if (inside() == Inside::brackets) {
      abandon_innermost();
    } else if (!fault_) {
      fault_ = make_diagnostic(messages::stray_bracket, closer.span,
                               {spelling_of(closer.kind), spelling_of(opener_of(closer.kind))});
    }
  }

  std::vector<Lexeme> open_;
  std::optional<Lexeme> suspect_;  // A brace whose closer, to judge by its indent, was meant for an outer one.
  std::optional<Diagnostic> fault_;
};

enum class Likeness : std::uint8_t { none, possible, certain };

/// How much a line looks like the start of a declaration. `possible` ones may also stand between braces.
Likeness likeness_to_declaration(Lexemes lexemes, std::size_t at) {
  const Lexeme& first = lexemes[at];
  const Lexeme& second = lexemes[at + 1];
  const bool follows_a_name =
      second.is({Lex::IS, Lex::AT, Lex::FINALLY, Lex::GAINS, Lex::LOSES, Lex::BEFORE, Lex::AFTER, Lex::WHERE,
                 Lex::PREFER, Lex::OVERRIDES, Lex::NEEDING, Lex::SCORING});
  if (!first.is_declaring_word() || follows_a_name || (!second.is_name() && second.kind != Lex::QUOTED)) {
    return Likeness::none;
  }
  const bool fits_in_braces =
      second.kind == Lex::QUOTED || first.is({Lex::STATE, Lex::BEFORE, Lex::AFTER, Lex::REPLACE, Lex::REMOVE});
  return fits_in_braces ? Likeness::possible : Likeness::certain;
}

}  // namespace

Extent declaration_extent(Lexemes rest) {
  Brackets brackets;
  std::optional<Extent> if_never_closed;
  std::size_t at = 0;
  for (; at < rest.size(); ++at) {
    if (rest[at].kind != Lex::LINE_END) {
      brackets.pass(rest[at]);
      continue;
    }
    const Inside inside = brackets.inside();
    const Likeness next =
        rest[at + 1].indent <= rest[0].indent ? likeness_to_declaration(rest, at + 1) : Likeness::none;
    if (inside == Inside::nothing) {
      if (!line_goes_on(rest, at, inside) || (next != Likeness::none && line_is_unfinished(rest, at))) {
        break;
      }
    } else if (next == Likeness::certain || (next == Likeness::possible && inside == Inside::brackets)) {
      break;
    } else if (next == Likeness::possible && !if_never_closed) {
      if_never_closed = {at, brackets.fault()};
    }
  }
  if (brackets.inside() != Inside::nothing && if_never_closed) {
    return std::move(*if_never_closed);
  }
  return {at, brackets.fault()};
}

std::optional<Diagnostic> unmatched_bracket(Lexemes lexemes) {
  Brackets brackets;
  for (const Lexeme& lexeme : lexemes) {
    brackets.pass(lexeme);
  }
  return brackets.fault();
}

std::size_t with_remains(Lexemes rest, std::size_t size) {
  for (; size < rest.size(); ++size) {
    if (rest[size].kind != Lex::LINE_END) {
      continue;
    }
    const Lexeme& first = rest[size + 1];
    const bool belongs = first.indent > rest[0].indent || first.is_closer() || first.kind == Lex::ROW;
    if (!belongs || likeness_to_declaration(rest, size + 1) == Likeness::certain) {
      break;
    }
  }
  return size;
}

}  // namespace drillbook::syntax
