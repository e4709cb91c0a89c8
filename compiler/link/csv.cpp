#include "compiler/link/csv.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "compiler/source/unicode.h"

namespace drillbook::link {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view curly_open = "“";
constexpr std::string_view curly_close = "”";

/// `text` starts at the opening quote. A doubled quote does not close.
std::size_t closing_quote(std::string_view text) {
  std::size_t at = text.find('"', 1);
  while (at != nowhere && text.substr(at).starts_with("\"\"")) {
    at = text.find('"', at + 2);
  }
  return at;
}

/// The cell that starts `text`, with its quotes, if a word processor has curled them. Otherwise empty.
std::string_view curly_quoted(std::string_view text, std::string_view stops) {
  constexpr std::size_t longest_cell = 1000;
  if (!text.starts_with(curly_open)) {
    return {};
  }
  const std::size_t close = text.substr(0, longest_cell).find(curly_close);
  const std::string_view cell = text.substr(0, close == nowhere ? 0 : close + curly_close.size());
  const std::string_view after = text.substr(cell.size());
  const bool ends_cell = trimmed(after.substr(0, after.find_first_of(stops))).empty();
  return ends_cell && cell.find('\n') == nowhere ? cell : std::string_view();
}

/// A tab may be the delimiter, so it is not taken for a space.
std::string_view without_leading_spaces(std::string_view text) {
  for (std::size_t next = 0; !text.empty() && text[0] != '\t' && plain_form(next_letter(text, next)) == ' '; next = 0) {
    text.remove_prefix(next);
  }
  return text;
}

ast::Name make_cell(const Sources& sources, Span file, std::string_view raw, bool was_quoted) {
  raw = trimmed(raw);
  // Typed to stop a spreadsheet from turning `2/1` into a date or `+1` into a sum.
  if (raw.starts_with('\'')) {
    raw = trimmed(raw.substr(1));
  }
  std::string text;
  for (std::size_t at = 0; at < raw.size(); ++at) {
    text += raw[at] == '\n' ? ' ' : raw[at];
    at += was_quoted && raw[at] == '"' ? 1 : 0;
  }
  return {plain_form(text), sources.span_of(raw, file)};
}

}  // namespace

Csv split_csv(const Sources& sources, Span text, char delimiter) {
  const std::string stops{delimiter, '\n'};
  Csv csv{{Row{}}};
  for (std::string_view rest = sources.text(text);;) {
    rest = without_leading_spaces(rest);
    const std::size_t quote = rest.starts_with('"') ? closing_quote(rest) : 0;
    if (quote == nowhere) {
      csv.unclosed_quote = sources.span_of(rest.substr(0, 1), text);
      return csv;
    }
    const std::string_view curly = curly_quoted(rest, stops);
    const std::size_t stop = std::min(rest.find_first_of(stops, std::max(quote, curly.size())), rest.size());
    const bool is_quoted = quote > 0 && trimmed(rest.substr(0, stop)).size() == quote + 1;
    std::string_view cell = is_quoted ? rest.substr(1, quote - 1) : rest.substr(0, stop);
    if (!curly.empty()) {
      cell = curly.substr(curly_open.size(), curly.size() - curly_open.size() - curly_close.size());
    }
    csv.rows.back().push_back(make_cell(sources, text, cell, is_quoted));
    if (stop == rest.size()) {
      return csv;
    }
    if (rest[stop] == '\n') {
      csv.rows.emplace_back();
    }
    rest.remove_prefix(stop + 1);
  }
}

}  // namespace drillbook::link
