#include "compiler/syntax/salvage.h"

#include <algorithm>

#include "compiler/source/spelling.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/parse.h"

namespace drillbook::syntax {
namespace {

constexpr std::size_t most_units_salvaged = 10'000;

ast::Name name_of(const Sources& sources, const Lexeme& lexeme) {
  const std::string_view text = sources.text(lexeme.span);
  if (lexeme.kind == Lex::QUOTED) {
    return {unescape(between_quotes(text)), lexeme.span};
  }
  return {std::string(lexeme.is_name() ? text : ""), lexeme.span};
}

/// Sees through a misspelling.
std::string keyword_of(const Sources& sources, const Lexeme& lexeme) {
  std::vector<std::string> keywords;
  for (Kind kind = Lex::RULESET; !lexeme.is_declaring_word() && kind <= Lex::EXAMPLE; ++kind) {
    keywords.push_back(spelling_of(kind));
  }
  const std::string written = name_of(sources, lexeme).text;
  const std::vector<std::string> nearest = nearest_spellings(written, keywords);
  return nearest.empty() ? written : nearest.front();
}

std::vector<ast::Name> enum_members(const Sources& sources, Lexemes lexemes) {
  std::vector<ast::Name> members;
  bool in_body = false;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    if (in_body && lexemes[at].is_name() && !lexemes[at - 1].is({Lex::BEFORE, Lex::AFTER})) {
      members.push_back(name_of(sources, lexemes[at]));
    }
    in_body = in_body || lexemes[at].is({Lex::OPEN_BRACE, Lex::LINE_END});
  }
  return members;
}

std::vector<ast::Name> unit_names(const Sources& sources, Lexemes lexemes) {
  std::vector<std::string> armies;
  std::optional<std::size_t> id_column;
  std::vector<ast::Name> units;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    if (!id_column && lexemes[at].is_name() && lexemes[at - 1].is({Lex::FOR, Lex::COMMA})) {
      armies.push_back(name_of(sources, lexemes[at]).text + ".");
    }
    if (lexemes[at].kind != Lex::ROW) {
      continue;
    }
    const std::vector<ast::Name> cells = split_row(sources, lexemes[at].span);
    if (!id_column) {
      const auto id = std::find_if(cells.begin(), cells.end(),
                                   [](const ast::Name& cell) { return name_from_words(cell.text) == "id"; });
      id_column = id == cells.end() ? 0 : id - cells.begin();
      armies.resize(std::max<std::size_t>(armies.size(), 1));
    } else if (*id_column < cells.size() && units.size() < most_units_salvaged) {
      for (const std::string& army : armies) {
        units.push_back({army + name_from_words(cells[*id_column].text), cells[*id_column].span});
      }
    }
  }
  return units;
}

}  // namespace

std::vector<ast::Declaration> salvage(const Sources& sources, Lexemes lexemes) {
  std::size_t at = 0;
  while (lexemes[at].kind == Lex::ASSUME) {
    while (!lexemes[at].is({Lex::LINE_END, edge})) {
      ++at;
    }
    ++at;
  }
  const bool replaces = lexemes[at].kind == Lex::REPLACE;
  at += replaces ? 1 : 0;
  const std::string keyword = keyword_of(sources, lexemes[at]);
  const bool declares_nothing = keyword == "amend" || keyword == "remove" || keyword == "units" ||
                                keyword == "before" || keyword == "after" || keyword.empty();
  // With its keyword left out, `to_hit(unit: Unit) = 4` begins with its name.
  const bool lacks_keyword =
      lexemes[at].kind == Lex::NAME && !lexemes[at + 1].is_name() && lexemes[at + 1].kind != Lex::QUOTED;
  const ast::Name name = declares_nothing ? ast::Name{} : name_of(sources, lexemes[lacks_keyword ? at : at + 1]);

  std::vector<ast::Declaration> broken{{ast::Broken{keyword}, name, {}, replaces, {}, lexemes.whole()}};
  const Lexemes body(lexemes.subspan(std::min(at, lexemes.size())));
  const bool lists_members = keyword == "enum" || (keyword == "amend" && body[1].kind == Lex::ENUM);
  if (lists_members || keyword == "units") {
    for (const ast::Name& part : lists_members ? enum_members(sources, body) : unit_names(sources, body)) {
      broken.push_back({.node = ast::Broken{}, .name = part, .span = part.span});
    }
  }
  return broken;
}

}  // namespace drillbook::syntax
