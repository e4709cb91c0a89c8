#include "compiler/syntax/lexemes.h"

#include <algorithm>

namespace drillbook::syntax {
namespace {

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
  static char32_t stand_in(char32_t letter) {
    const char32_t plain = plain_form(letter);
    if (plain == '"') {
      return letter;
    }
    return plain < 0x80 ? plain : is_name_letter(plain) ? 'Z' : '~';
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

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
    lexemes.push_back({token->getType(), span, indent});
  }
  if (!lexemes.empty() && lexemes.back().kind == Lex::LINE_END) {
    lexemes.pop_back();
  }
  return lexemes;
}

std::string spelling_of(Kind kind) {
  Letters nothing("");
  const std::string quoted = DrillbookLexer(&nothing).getVocabulary().getLiteralName(kind);
  return quoted.empty() ? "" : quoted.substr(1, quoted.size() - 2);
}

void reject(const Message& message, Span span, const std::vector<std::string>& arguments) {
  throw Mistake{make_diagnostic(message, span, arguments)};
}

}  // namespace drillbook::syntax
