// An accented letter can be stored as one letter, or as a bare letter and then its accent.
#pragma once

#include <optional>

namespace drillbook {

/// An accent that is stored after its letter.
inline bool is_accent(char32_t letter) { return letter >= 0x300 && letter <= 0x36F; }

/// Both know the Latin, Greek and Cyrillic alphabets.
std::optional<char32_t> with_accent(char32_t letter, char32_t accent);
char32_t without_accent(char32_t letter);

}  // namespace drillbook
