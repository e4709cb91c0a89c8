#include "compiler/syntax/lines.h"

namespace drillbook::syntax {
namespace {

/// `dice(unit)` and `where[1]` are a call and an item, where `dice (1 + 2)` is not.
bool is_applied(Lexemes lexemes, std::size_t at) {
  return lexemes[at + 1].is({Lex::OPEN_ROUND, Lex::OPEN_SQUARE}) && lexemes[at].touches(lexemes[at + 1]);
}

/// Whether the soft word that starts a line between braces is a field, a variable, a value or an enum's member.
bool serves_as_name(Lexemes lexemes, std::size_t at) {
  const Lexeme& next = lexemes[at + 1];
  const Lexeme& third = lexemes[at + 2];
  return next.is_assignment() || is_applied(lexemes, at) ||
         next.is({Lex::COLON, Lex::DOT, Lex::COMMA, Lex::QUOTED, Lex::CLOSE_BRACE, Lex::LINE_END}) ||
         (next.kind == Lex::AT && third.is({Lex::LEAST, Lex::MOST})) ||
         (next.kind == Lex::FINALLY && third.kind == Lex::ASSIGN) ||
         (next.is({Lex::GAINS, Lex::LOSES, Lex::BEFORE, Lex::AFTER}) && third.is_name());
}

bool begins_continuation(Lexemes lexemes, std::size_t at, Inside inside) {
  const Lexeme& first = lexemes[at];
  if (first.is_operator() || first.is_assignment() ||
      first.is({Lex::WHEN, Lex::THEN, Lex::ELSE, Lex::ARROW, Lex::COMMA, Lex::OPEN_BRACE})) {
    return true;
  }
  const bool anywhere = first.is({Lex::WHERE, Lex::PREFER, Lex::OVERRIDES, Lex::PER, Lex::IS}) ||
                        (first.kind == Lex::BY && lexemes[at + 1].is_name());
  if (inside == Inside::braces) {
    // `costs` and `only if` are parts of a rule in their own right here.
    return first.kind == Lex::CLOSE_BRACE || (anywhere && !serves_as_name(lexemes, at));
  }
  return anywhere || first.is({Lex::NEEDING, Lex::SCORING, Lex::ONLY, Lex::COSTS, Lex::EXTENDS, Lex::VERSION, Lex::FOR,
                               Lex::BY, Lex::FROM, Lex::WITH, Lex::CONTAINS, Lex::ROUNDED, Lex::MULTIPLIED});
}

/// The plus of a rulebook's `5+`, where no sum can be meant.
bool is_score_plus(Lexemes lexemes, std::size_t at) {
  if (lexemes[at].kind != Lex::PLUS || lexemes[at - 1].kind != Lex::NUMBER || !lexemes[at - 1].touches(lexemes[at])) {
    return false;
  }
  const bool ends_line = lexemes[at + 1].kind == Lex::LINE_END;
  const std::size_t next = at + (ends_line ? 2 : 1);
  const Lexeme& word = lexemes[next];
  const Lexeme& after = lexemes[next + 1];
  const bool begins_part =
      word.is_name() && (ends_line || word.kind == Lex::SCORING) &&
      (after.is({Lex::COLON, Lex::NAME, Lex::QUOTED, Lex::NUMBER, Lex::IF}) || after.is_assignment());
  return begins_part || word.is_closer() ||
         word.is({Lex::COMMA, Lex::WHEN, Lex::ELSE, Lex::LET, Lex::VAR, Lex::RETURN, edge});
}

}  // namespace

bool line_is_unfinished(Lexemes lexemes, std::size_t line_end) {
  const Lexeme& last = lexemes[line_end - 1];
  const Lexeme& before = lexemes[line_end - 2];
  // `18 in` is a slip for `18in`, and is best reported on its own line.
  if (is_score_plus(lexemes, line_end - 1) || (last.kind == Lex::IN && before.kind == Lex::NUMBER)) {
    return false;
  }
  if (last.is({Lex::IS, Lex::WHERE, Lex::NEEDING, Lex::SCORING, Lex::FROM})) {
    return before.ends_value() && !before.is_soft_word();
  }
  return last.is_operator() || last.is_assignment() ||
         last.is({Lex::COMMA, Lex::ARROW, Lex::NOT, Lex::THEN, Lex::ELSE, Lex::WHEN});
}

bool line_goes_on(Lexemes lexemes, std::size_t line_end, Inside inside) {
  const Lexeme& last = lexemes[line_end - 1];
  const bool ends_assumption = last.kind == Lex::QUOTED && lexemes[line_end - 2].kind == Lex::ASSUME &&
                               lexemes[line_end - 3].is({Lex::LINE_END, edge});
  return inside == Inside::brackets || last.is({Lex::COLON, Lex::OPEN_BRACE}) ||
         (inside == Inside::braces && last.kind == Lex::ROW) || (inside == Inside::nothing && ends_assumption) ||
         line_is_unfinished(lexemes, line_end) || begins_continuation(lexemes, line_end + 1, inside);
}

std::vector<Lexeme> join_lines(Lexemes lexemes, Inside outermost) {
  std::vector<Lexeme> joined;
  joined.reserve(lexemes.size());
  std::vector<Inside> open{outermost};
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    Lexeme lexeme = lexemes[at];
    if (lexeme.kind == Lex::LINE_END ? line_goes_on(lexemes, at, open.back()) : is_score_plus(lexemes, at)) {
      continue;
    }
    if (lexeme.is_opener()) {
      open.push_back(lexeme.kind == Lex::OPEN_BRACE ? Inside::braces : Inside::brackets);
    } else if (lexeme.is_closer() && open.size() > 1) {
      open.pop_back();
    } else if (lexeme.kind == Lex::DICE && is_applied(lexemes, at)) {
      lexeme.kind = Lex::NAME;
    }
    joined.push_back(lexeme);
  }
  return joined;
}

}  // namespace drillbook::syntax
