// The words round a dead end, and what the grammar would have taken there.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "compiler/syntax/recogniser.h"

namespace drillbook::syntax {

template <typename Test>
std::vector<std::string> keywords(Test wanted) {
  std::vector<std::string> words;
  for (Kind kind = Lex::AND; kind <= Lex::WITH; ++kind) {
    if (wanted(kind)) {
      words.push_back(spelling_of(kind));
    }
  }
  return words;
}

struct Scene {
  Scene(const Sources& sources, Lexemes lexemes, const DeadEnd& end)
      : sources(sources), lexemes(lexemes), end(end), found(lexemes[end.at]), previous(lexemes[end.at - 1]) {}

  bool allows(Kind kind) const { return end.possible.contains(kind); }
  std::vector<std::string> allowed_keywords() const {
    return keywords([&](Kind kind) { return allows(kind); });
  }
  bool reading(std::size_t rule) const {
    return std::find(end.rules.begin(), end.rules.end(), rule) != end.rules.end();
  }
  bool wants_value() const { return allows(Lex::TRUE); }
  bool wants_statement() const { return allows(Lex::LET); }
  bool wants_effect() const { return allows(Lex::REROLL) && allows(Lex::FOR) && !wants_statement(); }
  bool follows_value() const { return allows(Lex::TIMES); }
  /// What a statement begins with may be assigned to, or may gain or lose a rule.
  bool follows_place() const { return allows(Lex::LOSES) && !allows(Lex::NAME); }
  bool at_line_end() const { return found.is({Lex::LINE_END, edge}); }

  /// Offsets count from the lexeme found.
  const Lexeme& near(std::ptrdiff_t offset) const { return lexemes[end.at + static_cast<std::size_t>(offset)]; }
  Span stretch(std::ptrdiff_t first, std::ptrdiff_t last) const {
    return {near(first).span.file, near(first).span.begin, near(last).span.end};
  }
  std::string text(const Lexeme& lexeme) const { return std::string(sources.text(lexeme.span)); }
  Span place() const { return at_line_end() ? just_after(previous) : found.span; }
  static Span just_after(const Lexeme& lexeme) { return {lexeme.span.file, lexeme.span.end, lexeme.span.end}; }

  const Sources& sources;
  Lexemes lexemes;
  const DeadEnd& end;
  const Lexeme& found;
  const Lexeme& previous;
};

}  // namespace drillbook::syntax
