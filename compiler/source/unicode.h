// The little that the compiler needs to know about letters beyond ASCII.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace drillbook {

/// Stands for a byte that is not part of valid UTF-8.
inline constexpr char32_t bad_letter = 0x110000;

/// Reads the letter at byte `at`, and moves `at` past it.
char32_t next_letter(std::string_view text, std::size_t& at);
void append_letter(std::string& text, char32_t letter);
std::size_t count_letters(std::string_view text);
bool is_utf8(std::string_view text);

/// Only 0 to 9.
inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
/// One or more digits, and nothing else.
bool is_digits(std::string_view text);

/// Whether a name may begin with it.
bool is_name_letter(char32_t letter);
/// Knows the Latin, Greek and Cyrillic alphabets.
char32_t lower_case(char32_t letter);
/// How many columns of a terminal it fills: 0, 1 or 2.
int display_width(char32_t letter);

/// Undoes what word processors do: special spaces, dashes and curly quotes become ASCII.
char32_t plain_form(char32_t letter);
std::string plain_form(std::string_view text);
/// Without spaces of any kind, or line ends, at either end. The result is always a view into `text`.
std::string_view trimmed(std::string_view text);

/// Safe for a terminal: tabs and line ends become spaces, and other controls and bad bytes become U+FFFD.
std::string printable(std::string_view text);

}  // namespace drillbook
