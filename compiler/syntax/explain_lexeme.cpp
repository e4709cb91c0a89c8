#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/syntax/explain.h"
#include "compiler/syntax/messages.h"

namespace drillbook::syntax {
namespace {

struct Habit {
  std::string_view signs;  // Separated by spaces.
  std::string_view advice;
};

constexpr std::array habits{
    Habit{";", "Leave it out, and give each statement a line of its own."},
    Habit{"// /*", "A comment starts with `#`."},
    Habit{"&& &", "Write `and`."},
    Habit{"||", "Write `or`."},
    Habit{"!", "Write `not`."},
    Habit{"%", "Write `mod` for a remainder. A percentage has no space, as in `25%`."},
    Habit{"===", "Write `==`."},
    Habit{"!== <> ≠", "Write `!=`."},
    Habit{"=< ≤", "Write `<=`."},
    Habit{"≥", "Write `>=`."},
    Habit{"=>", "Write `>=` to compare, or `->` before the type of a result."},
    Habit{"→", "Write `->`."},
    Habit{":=", "Write `=`."},
    Habit{"/=", "To halve, write `*= 1 / 2`."},
    Habit{"++", "To add one, write `+= 1`."},
    Habit{"** ^", "There are no powers: write `x * x`."},
    Habit{"... …", "A range has two dots, as in `1..6`."},
    Habit{"×", "Write `*`."},
    Habit{"÷", "Write `/`."},
    Habit{"½ ¼ ¾", "Write a fraction as a division, such as `1 / 2`."},
    Habit{"' ‘ ’ ` « »", "Text goes between double quotes, as in \"Iron Brigade\"."},
    Habit{"\\", "To carry on to the next line, end this one with an operator or leave a bracket open."},
};

std::string advice_on(std::string_view sign) {
  const auto* habit = std::find_if(habits.begin(), habits.end(), [&](const Habit& known) {
    return fmt::format(" {} ", known.signs).find(fmt::format(" {} ", sign)) != std::string::npos;
  });
  return std::string(habit == habits.end() ? "Remove it, or put `#` before a comment." : habit->advice);
}

Diagnostic explain_stray(const Sources& sources, Span span) {
  std::string_view sign = sources.text(span);
  // These run on to the end of the line.
  if (sign.starts_with("//") || sign.starts_with("/*") || sign.starts_with("||")) {
    sign = sign.substr(0, 2);
  }
  std::size_t at = 0;
  const char32_t letter = next_letter(sign, at);
  const bool is_visible = printable(sign) == sign && display_width(letter) > 0 && letter != 0xAD && letter != 0x2060;
  const std::string shown = is_visible ? fmt::format("`{}`", sign)
                                       : fmt::format("the invisible character U+{:04X}", static_cast<unsigned>(letter));
  return make_diagnostic(messages::stray_sign, sources.span_of(sign, span), {shown, advice_on(sign)});
}

}  // namespace

std::optional<Diagnostic> explain_bad_lexeme(const Sources& sources, Lexemes lexemes) {
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    const Lexeme& lexeme = lexemes[at];
    const Lexeme& previous = lexemes[at - 1];
    if (lexeme.kind == Lex::STRAY) {
      return explain_stray(sources, lexeme.span);
    }
    if (lexeme.kind == Lex::UNCLOSED_QUOTE) {
      if (previous.kind == Lex::NUMBER && previous.touches(lexeme)) {
        return make_diagnostic(messages::stray_sign, {lexeme.span.file, lexeme.span.begin, lexeme.span.begin},
                               {"`\"`", fmt::format("For inches, write `{}in`.", sources.text(previous.span))});
      }
      return make_diagnostic(messages::unclosed_quote, lexeme.span);
    }
    if (lexeme.kind != Lex::ROW || previous.is({Lex::LINE_END, edge})) {
      continue;
    }
    const std::string_view row = trimmed(sources.text(lexeme.span));
    if (previous.kind != Lex::OPEN_BRACE || row.ends_with('}')) {
      return row.starts_with("||") ? explain_stray(sources, lexeme.span)
                                   : make_diagnostic(messages::misplaced_row, lexeme.span);
    }
  }
  return std::nullopt;
}

}  // namespace drillbook::syntax
