// Lays a diagnostic out for a terminal.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/source/diagnostics.h"

namespace drillbook {
namespace {

constexpr std::size_t widest_quote = 160;
constexpr std::size_t letters_before_clipped_span = 40;
constexpr std::size_t tab_width = 4;

struct Style {
  std::string_view label;
  std::string_view colour;
};
constexpr Style error_style{"error", "1;31"};
constexpr Style warning_style{"warning", "1;33"};
constexpr Style note_style{"note", "1;36"};
constexpr Style help_style{"help", "1;32"};

std::string painted(std::string_view text, Style style, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style.colour, text) : std::string(text);
}

std::size_t skip_letters(std::string_view text, std::size_t at, std::size_t count) {
  for (; count > 0 && at < text.size(); --count) {
    next_letter(text, at);
  }
  return at;
}

/// As much of a line as is shown, and how many columns lie before the span and under it.
struct Quote {
  std::string text;
  std::size_t indent = 0;
  std::size_t carets = 0;
};

Quote quote_line(std::string_view line, std::size_t begin, std::size_t end) {
  const std::size_t before = count_letters(line.substr(0, begin));
  const bool clip_start = count_letters(line) > widest_quote && before > widest_quote / 2;
  const std::size_t first = clip_start ? skip_letters(line, 0, before - letters_before_clipped_span) : 0;
  const std::size_t last = skip_letters(line, first, widest_quote);

  Quote quote{clip_start ? "..." : ""};
  quote.indent = quote.text.size();
  for (std::size_t at = first; at < last;) {
    const std::size_t start = at;
    const char32_t letter = next_letter(line, at);
    const std::size_t width = letter == '\t' ? tab_width : static_cast<std::size_t>(display_width(letter));
    quote.text += letter == '\t' ? std::string(tab_width, ' ') : printable(line.substr(start, at - start));
    quote.indent += start < begin ? width : 0;
    quote.carets += start >= begin && start < end ? width : 0;
  }
  quote.text += last < line.size() ? "..." : "";
  quote.carets = std::max<std::size_t>(quote.carets, 1);
  return quote;
}

std::string render_place(Span span, std::string_view text, Style style, const Sources& sources, bool colour) {
  const std::string cause = fmt::format("{}: {}\n", painted(style.label, style, colour), printable(text));
  if (span.file == 0) {
    return "drillbook: " + cause;
  }
  const Position position = sources.position(span);
  const Span line = sources.line(span);
  const Quote quote = quote_line(sources.text(line), span.begin - line.begin, span.end - line.begin);
  const std::string number = fmt::format("{:>5}", position.line);
  return fmt::format("{}:{}:{}: {}{} | {}\n{} | {}{}\n", printable(sources.name(span)), position.line, position.column,
                     cause, number, quote.text, std::string(number.size(), ' '), std::string(quote.indent, ' '),
                     painted(std::string(quote.carets, '^'), style, colour));
}

}  // namespace

std::string render(const Diagnostic& diagnostic, const Sources& sources, bool colour) {
  const Style style = diagnostic.severity == Severity::warning ? warning_style : error_style;
  std::string text = render_place(diagnostic.span, diagnostic.text, style, sources, colour);
  for (const Related& related : diagnostic.related) {
    text += render_place(related.span, related.text, note_style, sources, colour);
  }
  if (!diagnostic.help.empty()) {
    text += fmt::format("  {}: {}\n", painted(help_style.label, help_style, colour), printable(diagnostic.help));
  }
  return text;
}

}  // namespace drillbook
