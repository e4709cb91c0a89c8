// Names as they are matched in army lists and cells, whatever their case, spacing and punctuation.
#pragma once

#include <string>
#include <string_view>

#include "compiler/syntax/parse.h"

namespace drillbook {

/// Equal for two names that are to be taken for the same.
inline std::string loose_key(std::string_view words) {
  std::string key = name_from_words(words);
  std::erase(key, '_');
  return key;
}

}  // namespace drillbook
