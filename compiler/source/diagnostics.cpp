#include "compiler/source/diagnostics.h"

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/source/spelling.h"

namespace drillbook {
namespace {

constexpr std::size_t longest_argument = 2000;

/// An argument may be a user's text of any length.
std::string shortened(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size() && end < longest_argument) {
    next_letter(text, end);
  }
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

/// Any brace that is not part of {0} to {9} is text.
std::string substitute(std::string_view pattern, const std::vector<std::string>& arguments) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const bool is_hole = pattern[at] == '{' && at + 2 < pattern.size() && pattern[at + 1] >= '0' &&
                         pattern[at + 1] <= '9' && pattern[at + 2] == '}';
    if (!is_hole) {
      text += pattern[at];
      continue;
    }
    const auto number = static_cast<std::size_t>(pattern[at + 1] - '0');
    text += number < arguments.size() ? shortened(arguments[number]) : "";
    at += 2;
  }
  return text;
}

std::string join_sentences(const std::string& first, const std::string& second) {
  return first + (first.empty() || second.empty() ? "" : " ") + second;
}

}  // namespace

Diagnostic& Diagnostic::also(Span where, std::string what) {
  related.push_back({where, std::move(what)});
  return *this;
}

Diagnostic& Diagnostic::suggest(std::string_view written, const std::vector<std::string>& candidates) {
  const auto in_ticks = [](const std::string& name) { return '`' + shortened(name) + '`'; };
  help = join_sentences(spelling_hint(written, candidates, "", in_ticks), help);
  return *this;
}

Diagnostic make_diagnostic(const Message& message, Span span, const std::vector<std::string>& arguments) {
  return {message.code, message.severity, span, substitute(message.text, arguments),
          substitute(message.help, arguments)};
}

Diagnostic& Diagnostics::report(const Message& message, Span span, const std::vector<std::string>& arguments) {
  return add(make_diagnostic(message, span, arguments));
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
  error_count_ += diagnostic.severity == Severity::warning ? 0 : 1;
  return reported_.emplace_back(std::move(diagnostic));
}

std::vector<Diagnostic> Diagnostics::take() {
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::string>> seen;
  std::multimap<std::pair<std::uint32_t, std::uint32_t>, Diagnostic*> by_place;
  for (Diagnostic& diagnostic : reported_) {
    if (seen.emplace(diagnostic.span.file, diagnostic.span.begin, diagnostic.text).second) {
      by_place.emplace(std::pair{diagnostic.span.file, diagnostic.span.begin}, &diagnostic);
    }
  }
  std::vector<Diagnostic> distinct;
  distinct.reserve(by_place.size());
  for (const auto& [place, diagnostic] : by_place) {
    distinct.push_back(std::move(*diagnostic));
  }
  *this = {};
  return distinct;
}

}  // namespace drillbook
