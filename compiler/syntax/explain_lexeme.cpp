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
  const bool is_visible = printable(sign) == sign && display_width(letter) > 0 && !plain_form(sign).empty();
  const std::string shown = is_visible ? fmt::format("`{}`", sign)
                                       : fmt::format("the invisible character U+{:04X}", static_cast<unsigned>(letter));
  return make_diagnostic(messages::stray_sign, sources.span_of(sign, span),
                         {shown, is_visible ? advice_on(sign) : "Delete it, or type the word again."});
}

/// A space of no width between two words or numbers, which look like one.
std::optional<Span> unseen_gap(const Sources& sources, const Lexeme& left, const Lexeme& right) {
  const auto is_word = [](const Lexeme& lexeme) {
    return lexeme.is_name() || lexeme.is_reserved() || (lexeme.kind >= Lex::ONE_DIE && lexeme.kind <= Lex::NUMBER);
  };
  const Span gap{left.span.file, left.span.end, right.span.begin};
  const bool is_unseen =
      gap.end > gap.begin + 1 && is_word(left) && is_word(right) && plain_form(sources.text(gap)).empty();
  return is_unseen ? std::optional(gap) : std::nullopt;
}

/// These would otherwise be read, as something that was not meant: `x =+ 1` as `x = 1`, and `[1,000]` as `[1, 0]`.
std::optional<Diagnostic> explain_misleading(const Sources& sources, Lexemes lexemes, std::size_t at) {
  const Lexeme& lexeme = lexemes[at];
  const Lexeme& next = lexemes[at + 1];
  if (lexeme.kind == Lex::ASSIGN && lexeme.touches(next)) {
    const bool is_loose_minus =
        next.kind == Lex::MINUS && (lexemes[at + 2].kind == Lex::LINE_END || !next.touches(lexemes[at + 2]));
    if (next.kind == Lex::PLUS || is_loose_minus) {
      return make_diagnostic(messages::reversed_sign, {lexeme.span.file, lexeme.span.begin, next.span.end},
                             {spelling_of(next.kind), is_loose_minus ? "subtract" : "add"});
    }
  }
  const std::string_view digits = lexeme.kind == Lex::COMMA ? sources.text(next.span) : "";
  const bool is_group_of_thousands = digits.size() >= 3 && digits.starts_with('0') && is_digits(digits.substr(0, 3));
  return is_group_of_thousands ? explain_comma_in_number(lexemes, at) : std::nullopt;
}

std::string_view advice_on_notation(std::string_view tail) {
  if (!is_digits(tail.substr(1, 1))) {
    return "";
  }
  const bool is_plain = is_digits(tail.substr(1));
  switch (tail.front()) {
    case '_': return "Write the digits with nothing between them, as in `1000`.";
    case 'e':
    case 'E': return is_plain ? "Write it out in full, as in `1000`." : "";
    case 'x':
    case 'X': return "To multiply, write `*`.";
    case 'd':
    case 'D':
      return is_plain ? "The number of dice must be whole. To scale their total, write `1.5 * d6`."
                      : "Dice take no letters after them. Write, for example, `4d6.highest(3)` or `2d6 * 10`.";
    default: return "";
  }
}

}  // namespace

std::optional<Diagnostic> explain_comma_in_number(Lexemes lexemes, std::size_t comma) {
  const Lexeme& before = lexemes[comma - 1];
  const Lexeme& after = lexemes[comma + 1];
  if (before.kind != Lex::NUMBER || lexemes[comma].kind != Lex::COMMA || after.kind != Lex::NUMBER ||
      !before.touches(lexemes[comma]) || !lexemes[comma].touches(after)) {
    return std::nullopt;
  }
  return make_diagnostic(messages::comma_in_number, {before.span.file, before.span.begin, after.span.end});
}

std::optional<Diagnostic> explain_notation(std::string_view number, Span span) {
  const std::size_t tail = number.find_first_not_of("0123456789.");
  const std::string_view advice = tail == std::string_view::npos ? "" : advice_on_notation(number.substr(tail));
  if (advice.empty()) {
    return std::nullopt;
  }
  return make_diagnostic(messages::unknown_notation, span, {std::string(number), std::string(advice)});
}

std::optional<Diagnostic> explain_bad_lexeme(const Sources& sources, Lexemes lexemes) {
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    const Lexeme& lexeme = lexemes[at];
    const Lexeme& previous = lexemes[at - 1];
    if (lexeme.kind == Lex::STRAY) {
      return explain_stray(sources, lexeme.span);
    }
    if (const std::optional<Span> gap = unseen_gap(sources, previous, lexeme)) {
      return explain_stray(sources, *gap);
    }
    if (std::optional<Diagnostic> misleading = explain_misleading(sources, lexemes, at)) {
      return misleading;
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
