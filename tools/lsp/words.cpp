#include "tools/lsp/words.h"

#include <algorithm>

#include "compiler/syntax/lines.h"
#include "compiler/syntax/literals.h"

namespace drillbook::lsp {
namespace {

using syntax::Lex;

Word::Sort sort_of(const syntax::Lexeme& lexeme) {
  if (lexeme.is_name()) {
    return Word::Sort::name;
  }
  if (lexeme.is({Lex::QUOTED, Lex::ROW})) {
    return lexeme.kind == Lex::ROW ? Word::Sort::row : Word::Sort::quoted;
  }
  const bool is_literal = lexeme.kind == Lex::DICE_COUNT || (lexeme.ends_value() && !lexeme.is_closer());
  return is_literal ? Word::Sort::literal : Word::Sort::other;
}

std::vector<syntax::Lexeme> joined_lexemes(std::string_view text, Span place) {
  const std::vector<syntax::Lexeme> lexemes = syntax::split_into_lexemes(text, place);
  return syntax::join_lines(syntax::Lexemes(lexemes), syntax::Inside::nothing);
}

Words as_words(const Sources& sources, const std::vector<syntax::Lexeme>& lexemes, std::uint32_t end) {
  Words words;
  for (const syntax::Lexeme& lexeme : lexemes) {
    const Span span{lexeme.span.file, lexeme.span.begin, std::min(lexeme.span.end, end)};
    if (span.begin < end) {
      words.all.push_back({sort_of(lexeme), sources.text(span), span});
    }
  }
  return words;
}

}  // namespace

bool Word::is(std::initializer_list<std::string_view> texts) const {
  return std::find(texts.begin(), texts.end(), text) != texts.end();
}

const Word& Words::operator[](std::size_t at) const {
  static constexpr Word beyond;
  return at < all.size() ? all[at] : beyond;
}

Words words_of(const Sources& sources, Span text) {
  return as_words(sources, joined_lexemes(sources.text(text), text), text.end);
}

Lead lead_of(const Sources& sources, Span text) {
  // What becomes of one more letter shows what the place lies in, and whether the line before it has ended.
  const std::vector<syntax::Lexeme> lexemes = joined_lexemes(std::string(sources.text(text)) + "x", text);
  Lead lead{as_words(sources, lexemes, text.end)};
  if (lexemes.empty() || lexemes.back().span.end <= text.end) {
    lead.within = Lead::Within::comment;
  } else if (lexemes.back().kind == Lex::ROW) {
    lead.within = Lead::Within::row;
  } else if (lexemes.back().kind == Lex::UNCLOSED_QUOTE) {
    const Word quote = lead.words.back();
    const std::size_t brace = quote.text.find_last_of("{}");
    if (brace == std::string_view::npos || quote.text[brace] == '}' || !lead.words.back(2).is({"say", "else"})) {
      lead.within = Lead::Within::quote;
      return lead;
    }
    const Words inner = words_of(sources, sources.span_of(quote.text.substr(brace + 1), text));
    lead.words.all.pop_back();
    lead.words.all.insert(lead.words.all.end(), inner.all.begin(), inner.all.end());
  }
  return lead;
}

Span name_around(const Sources& sources, std::uint32_t file, std::uint32_t offset) {
  const Span line = sources.line({file, offset, offset});
  const std::string_view text = sources.text(line);
  Span name{file, line.begin, line.begin};
  for (std::size_t at = 0; at < text.size();) {
    const char32_t letter = next_letter(text, at);
    const auto after = line.begin + static_cast<std::uint32_t>(at);
    if (!is_name_letter(letter) && (letter < '0' || letter > '9')) {
      if (after > offset) {
        break;
      }
      name.begin = after;
    }
    name.end = after;
  }
  return name;
}

std::string unquoted(const Word& quoted) { return syntax::unescape(syntax::between_quotes(quoted.text)); }

std::vector<std::string> declaring_words() {
  std::vector<std::string> words;
  for (syntax::Kind kind = Lex::RULESET; kind <= Lex::EXAMPLE; ++kind) {
    words.push_back(syntax::spelling_of(kind));
  }
  return words;
}

}  // namespace drillbook::lsp
