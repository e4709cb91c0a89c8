#pragma once

#include <fmt/core.h>

#include <string>

namespace drillbook::testing {

/// In each line, {0} is its number and {1} the one before.
inline std::string numbered_lines(const std::string& pattern, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    text += fmt::format(fmt::runtime(pattern), number, number - 1);
  }
  return text;
}

}  // namespace drillbook::testing
