#include "compiler/source/sources.h"

#include <algorithm>
#include <utility>

#include "compiler/source/unicode.h"

namespace drillbook {

Sources::Sources() { add("", ""); }

Span Sources::add(std::string name, std::string text) {
  std::vector<std::uint32_t> line_starts{0};
  for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
    line_starts.push_back(static_cast<std::uint32_t>(at + 1));
  }
  const Span whole{static_cast<std::uint32_t>(files_.size()), 0, static_cast<std::uint32_t>(text.size())};
  files_.push_back({std::move(name), std::move(text), std::move(line_starts)});
  return whole;
}

const std::string& Sources::name(Span span) const { return files_[span.file].name; }

std::string_view Sources::text(Span span) const {
  const std::string_view whole = files_[span.file].text;
  return whole.substr(std::min<std::size_t>(span.begin, whole.size()), std::max(span.begin, span.end) - span.begin);
}

Position Sources::position(Span span) const {
  const std::vector<std::uint32_t>& starts = files_[span.file].line_starts;
  const auto next = std::upper_bound(starts.begin(), starts.end(), span.begin);
  const std::size_t letters_before = count_letters(text({span.file, *(next - 1), span.begin}));
  return {static_cast<int>(next - starts.begin()), static_cast<int>(letters_before) + 1};
}

Span Sources::line(Span span) const {
  const File& file = files_[span.file];
  const auto next = std::upper_bound(file.line_starts.begin(), file.line_starts.end(), span.begin);
  const auto end = next == file.line_starts.end() ? static_cast<std::uint32_t>(file.text.size()) : *next - 1;
  return {span.file, *(next - 1), end};
}

Span Sources::span_of(std::string_view part, Span within) const {
  const auto begin = static_cast<std::uint32_t>(part.data() - files_[within.file].text.data());
  return {within.file, begin, begin + static_cast<std::uint32_t>(part.size())};
}

}  // namespace drillbook
