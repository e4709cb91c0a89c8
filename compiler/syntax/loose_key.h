// Names as they are matched in army lists and cells, whatever their case, spacing and punctuation.
#pragma once

#include <string>
#include <string_view>

#include "compiler/source/unicode.h"
#include "compiler/syntax/parse.h"

namespace drillbook {

/// Equal for two names that are to be taken for the same.
inline std::string loose_key(std::string_view words) {
  std::string key = name_from_words(words);
  std::erase(key, '_');
  return key;
}

/// The signs that a key leaves out, but that tell `A+` from `A` and `Armour -1` from `Armour +1`. A hyphen is not one.
inline std::string signs_in(std::string_view words) {
  const std::string plain = plain_form(words);
  std::string signs;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const std::size_t next = plain[at] == '-' ? plain.find_first_not_of(" )", at + 1) : at;
    if (plain[at] == '+' || (plain[at] == '-' && (next == std::string::npos || is_digit(plain[next])))) {
      signs += plain[at];
    }
  }
  return signs;
}

}  // namespace drillbook
