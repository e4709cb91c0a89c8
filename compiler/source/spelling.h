// Guesses which name a slip of the pen was meant to be.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook {

/// Each suggestion looks at every name, which would take minutes for thousands of errors.
inline constexpr std::size_t most_errors_with_suggestions = 100;

/// The candidates nearest to what was written, three at most, in alphabetical order. Empty if none is near.
std::vector<std::string> nearest_spellings(std::string_view written, const std::vector<std::string>& candidates);

/// Says why two spellings only look alike, as with a Cyrillic letter among Latin ones, or gives "".
std::string explain_look_alike(std::string_view written, std::string_view meant);

/// "Did you mean odds?" for a word of a command line, with any look-alike named. `otherwise` if no candidate is near.
std::string spelling_hint(std::string_view written, const std::vector<std::string>& candidates, std::string otherwise);

/// "a Unit" or "an army".
std::string with_article(const std::string& noun);

/// "a", "a or b", "a, b or c".
std::string list_in_words(const std::vector<std::string>& items, std::string_view conjunction);

}  // namespace drillbook
