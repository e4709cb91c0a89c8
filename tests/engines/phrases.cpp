#include "tests/engines/phrases.h"

#include <algorithm>

namespace drillbook::testing {

std::string Phrases::expand(std::string_view pattern, int depth) {
  const std::string use = std::to_string(++uses_);
  std::string text;
  for (std::size_t at = 0; at < pattern.size();) {
    const char next = pattern[at++];
    if (next != '$') {
      text += next == '@' ? use : std::string(1, next);
      continue;
    }
    const std::size_t end = std::min(pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at), pattern.size());
    const Patterns& patterns = grammar.at(std::string(pattern.substr(at, end - at)));
    const bool goes_deeper = depth > 0 && !patterns.compound.empty() && below(4) > 0;
    const auto& choices = goes_deeper ? patterns.compound : patterns.plain;
    text += expand(choices[below(choices.size())], goes_deeper ? depth - 1 : depth);
    at = end;
  }
  return text;
}

}  // namespace drillbook::testing
