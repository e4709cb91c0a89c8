#include "compiler/syntax/lexemes.h"

#include <DrillbookLexer.h>

#include <algorithm>
#include <map>

#include "compiler/syntax/parser_lock.h"

namespace drillbook::syntax {
namespace {

static_assert(edge == antlr4::Token::EOF);

/// Feeds UTF-8 to the lexer where it lies, so that ANTLR's positions are byte offsets.
class Letters final : public antlr4::CharStream {
 public:
  explicit Letters(std::string_view text) : text_(text) {}

  /// The lexer never looks further than the next letter.
  std::size_t LA(ssize_t /*ahead*/) override {
    if (at_ >= text_.size()) {
      return edge;
    }
    std::size_t at = at_;
    return stand_in(next_letter(text_, at));
  }
  void consume() override { next_letter(text_, at_); }
  void seek(std::size_t index) override { at_ = index; }
  std::size_t index() override { return at_; }
  std::size_t size() override { return text_.size(); }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return ""; }
  std::string getSourceName() const override { return ""; }
  std::string toString() const override { return ""; }

 private:
  /// The lexer learns its way letter by letter in each run, so the fewer kinds it sees, the sooner it is quick.
  static char32_t stand_in(char32_t letter) {
    const char32_t plain = plain_form(letter);
    if (plain == '"' || plain == 'd' || plain == 'D') {
      return letter;
    }
    if (plain >= '0' && plain <= '9') {
      return '0';
    }
    return is_name_letter(plain) ? 'Z' : plain < 0x80 ? plain : '~';
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

Kind kind_of_word(std::string_view word) {
  static const std::map<std::string, Kind, std::less<>> keywords = [] {
    std::map<std::string, Kind, std::less<>> all;
    for (Kind kind = Lex::AND; kind <= Lex::WITH; ++kind) {
      all.emplace(spelling_of(kind), kind);
    }
    return all;
  }();
  const auto found = keywords.find(word);
  return found == keywords.end() ? Kind{Lex::NAME} : found->second;
}

}  // namespace

bool Lexeme::is(std::initializer_list<Kind> kinds) const {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool Lexeme::is_operator() const {
  return is_comparison() || (kind >= Lex::DOT && kind <= Lex::SLASH) ||
         is({Lex::AND, Lex::OR, Lex::HAS, Lex::IN, Lex::MOD});
}

bool Lexeme::ends_value() const {
  return is_name() || is({Lex::NUMBER, Lex::QUOTED, Lex::ONE_DIE, Lex::SOME_DICE, Lex::TRUE, Lex::FALSE, Lex::NONE,
                          Lex::CLOSE_ROUND, Lex::CLOSE_SQUARE});
}

const Lexeme& Lexemes::operator[](std::size_t at) const {
  static constexpr Lexeme beyond;
  return at < size() ? data()[at] : beyond;
}

std::vector<Lexeme> split_into_lexemes(std::string_view text, Span place) {
  const ParserLock lock = lock_parsers();
  Letters letters(text);
  DrillbookLexer lexer(&letters);
  std::vector<Lexeme> lexemes;
  std::uint32_t indent = 0;
  for (auto token = lexer.nextToken(); token->getType() != edge; token = lexer.nextToken()) {
    if (lexemes.empty() || lexemes.back().kind == Lex::LINE_END) {
      if (token->getType() == Lex::LINE_END) {
        continue;
      }
      indent = static_cast<std::uint32_t>(token->getCharPositionInLine());
    }
    const Span span{place.file, place.begin + static_cast<std::uint32_t>(token->getStartIndex()),
                    place.begin + static_cast<std::uint32_t>(token->getStopIndex() + 1)};
    const std::string_view word = text.substr(token->getStartIndex(), span.end - span.begin);
    lexemes.push_back({token->getType() == Lex::NAME ? kind_of_word(word) : token->getType(), span, indent});
  }
  if (!lexemes.empty() && lexemes.back().kind == Lex::LINE_END) {
    lexemes.pop_back();
  }
  return lexemes;
}

std::string spelling_of(Kind kind) {
  Letters nothing("");
  const std::string quoted(DrillbookLexer(&nothing).getVocabulary().getLiteralName(kind));
  return quoted.empty() ? "" : quoted.substr(1, quoted.size() - 2);
}

void reject(const Message& message, Span span, const std::vector<std::string>& arguments) {
  throw Mistake{make_diagnostic(message, span, arguments)};
}

}  // namespace drillbook::syntax
