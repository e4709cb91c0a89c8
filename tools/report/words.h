// Numbers and names as a reader wants them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace drillbook::report {

/// Such as "1,000,000".
std::string with_commas(std::uint64_t number);
/// Such as "1 example" or "2 examples".
std::string counted(std::uint64_t number, std::string_view noun);
/// For something that may or may not happen, and so never "0%" or "100%". Has two decimal places, or more
/// where it takes them to show this many figures.
std::string percentage(double probability, int figures = 2);
/// To at least four figures, with no trailing zeros.
std::string decimal(double number);
/// Quoted, if a shell would need that to read it as one word.
std::string shell_word(std::string_view text);

/// As a ruleset writes text.
std::string in_quotes(std::string_view text);

}  // namespace drillbook::report
