// One file's text, as a tree. Each function throws `Refusal`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tools/battlescribe/tree/data.h"

namespace drillbook::battlescribe {

inline constexpr std::size_t most_depth = 200;

Element parse_xml(const std::string& file, std::string_view text);
Element parse_json(const std::string& file, const std::string& text);
/// Brings a file's root to the form of version 2.03. False if it is of a later version.
bool upgrade(Element& root);

/// Counts lines, for places that are asked for in order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  std::size_t line_at(std::size_t offset) {
    const std::string_view before = text_.substr(0, offset);
    for (auto end = before.find('\n', start_); end != std::string_view::npos; end = before.find('\n', end + 1)) {
      ++line_;
    }
    start_ = before.size() > start_ ? before.size() : start_;
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t line_ = 1;
};

}  // namespace drillbook::battlescribe
