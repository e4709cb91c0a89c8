#include "tools/packages/versions.h"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

#include "compiler/source/unicode.h"

namespace drillbook::packages {
namespace {

/// Takes the next number or word of a version, in a form that sorts: words, then numbers by length and digits.
std::pair<std::size_t, std::string_view> take_part(std::string_view& version) {
  const auto is_separator = [](unsigned char letter) { return std::isalnum(letter) == 0; };
  while (!version.empty() && is_separator(version.front())) {
    version.remove_prefix(1);
  }
  const bool is_number = version.empty() || is_digit(version.front());
  const auto* end = std::find_if(version.begin(), version.end(),
                                 [&](char letter) { return is_separator(letter) || is_digit(letter) != is_number; });
  std::string_view part(version.begin(), end);
  version.remove_prefix(part.size());
  part.remove_prefix(std::min(part.find_first_not_of('0'), part.size()));
  return {is_number ? part.size() + 1 : 0, part};
}

}  // namespace

bool is_earlier(const std::string& version, const std::string& other) {
  const auto bare = [](std::string_view text) { return text.substr(text.starts_with('v') ? 1 : 0); };
  for (std::string_view left = bare(version), right = bare(other); !left.empty() || !right.empty();) {
    const auto one = take_part(left);
    const auto two = take_part(right);
    if (one != two) {
      return one < two;
    }
  }
  return false;
}

}  // namespace drillbook::packages
