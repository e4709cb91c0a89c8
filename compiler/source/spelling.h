// Guesses which name a slip of the pen was meant to be.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook {

/// Each suggestion looks at every name, which would take minutes for thousands of errors.
inline constexpr std::size_t most_errors_with_suggestions = 100;

/// The candidates nearest to what was written, three at most, in alphabetical order. Empty if none is near.
std::vector<std::string> nearest_spellings(std::string_view written, const std::vector<std::string>& candidates);

/// "Did you mean odds?", with each name as `shown` and any look-alike letter named. `otherwise` if none is near.
std::string spelling_hint(std::string_view written, const std::vector<std::string>& candidates, std::string otherwise,
                          const std::function<std::string(const std::string&)>& shown = std::identity{});

/// "a Unit" or "an army".
std::string with_article(const std::string& noun);

/// "a", "a or b", "a, b or c".
std::string list_in_words(const std::vector<std::string>& items, std::string_view conjunction);

}  // namespace drillbook
