#include "compiler/link/csv.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "compiler/source/unicode.h"

namespace drillbook::link {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// `text` starts at the opening quote. A doubled quote does not close.
std::size_t closing_quote(std::string_view text) {
  std::size_t at = text.find('"', 1);
  while (at != nowhere && text.substr(at).starts_with("\"\"")) {
    at = text.find('"', at + 2);
  }
  return at;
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
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    const std::size_t quote = rest.starts_with('"') ? closing_quote(rest) : 0;
    if (quote == nowhere) {
      csv.unclosed_quote = sources.span_of(rest.substr(0, 1), text);
      return csv;
    }
    const std::size_t stop = std::min(rest.find_first_of(stops, quote), rest.size());
    const bool is_quoted = quote > 0 && trimmed(rest.substr(0, stop)).size() == quote + 1;
    csv.rows.back().push_back(
        make_cell(sources, text, is_quoted ? rest.substr(1, quote - 1) : rest.substr(0, stop), is_quoted));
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
