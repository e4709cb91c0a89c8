#include "compiler/source/language.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "compiler/source/messages.h"

namespace drillbook {
namespace {

/// The first line that is neither blank nor a comment.
std::string_view first_line_said(std::string_view text) {
  for (text = trimmed(text); text.starts_with('#');) {
    text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  }
  return text.substr(0, text.find('\n'));
}

}  // namespace

std::optional<std::string_view> language_stated_by(std::string_view line) {
  constexpr std::string_view word = "language";
  if (!line.starts_with(word) && !line.starts_with("Language")) {
    return std::nullopt;
  }
  const std::string_view rest = trimmed(line.substr(0, line.find('#'))).substr(word.size());
  const std::string_view version = trimmed(trimmed(rest).substr(trimmed(rest).starts_with(':') ? 1 : 0));
  const bool is_number = !version.empty() && is_digit(version.front()) &&
                         version.find_first_not_of("0123456789.") == std::string_view::npos;
  return is_number && version.size() < rest.size() ? std::optional(version) : std::nullopt;
}

Span below_language_line(const Sources& sources, Span file) {
  if (const std::string_view line = first_line_said(sources.text(file)); language_stated_by(line)) {
    file.begin = sources.span_of(line, file).end;
  }
  return file;
}

bool is_known_language(const Sources& sources, Span file, Diagnostics& diagnostics) {
  const std::optional<std::string_view> written = language_stated_by(first_line_said(sources.text(file)));
  if (!written) {
    return true;
  }
  int version = 0;
  const bool is_huge = std::from_chars(written->data(), written->data() + written->size(), version).ec != std::errc{};
  const bool is_too_new = is_huge || version > language_version;
  if (!is_too_new && version > 0 && is_digits(*written)) {
    return true;
  }
  diagnostics.report(is_too_new ? messages::language_too_new : messages::language_unclear,
                     sources.span_of(*written, file), {std::string(*written), std::to_string(language_version)});
  return false;
}

}  // namespace drillbook
