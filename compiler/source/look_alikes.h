// Greek and Cyrillic letters that pass for Latin ones, as in text that was scanned or typed on two keyboards.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/diagnostics.h"

namespace drillbook {

/// The Latin letter that it looks like, or else itself.
char32_t latin_twin(char32_t letter);

/// "the `е` in `еlite` is a Cyrillic letter that only looks like `e`", without its first word.
std::string describe_look_alike(std::string_view word, char32_t letter, char32_t mistaken_for);

/// Warns of each word in `parts` that mixes alphabets unseen. A word that is all look-alikes is warned of too, if
/// `file` is given and shows no other sign of being written in Greek or Cyrillic.
void warn_of_look_alikes(const Sources& sources, const std::vector<Span>& parts, Span file, Diagnostics& diagnostics);

}  // namespace drillbook
