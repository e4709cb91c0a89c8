#include "compiler/source/unicode.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "compiler/source/accents.h"

namespace drillbook {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

bool within(char32_t letter, std::initializer_list<Range> ranges) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](Range range) { return letter >= range.first && letter <= range.last; });
}

bool is_trailing_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Includes the marks that reverse the direction of text, with which a line could pose as another.
bool is_control(char32_t letter) {
  return within(letter,
                {{0, 0x1F}, {0x7F, 0x9F}, {0x61C, 0x61C}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}});
}

/// Soft hyphens, and the marks of no width that allow or forbid a break in a line.
bool is_invisible(char32_t letter) {
  return within(letter, {{0xAD, 0xAD}, {0x200B, 0x200B}, {0x2060, 0x2060}, {0xFEFF, 0xFEFF}});
}

bool is_blank(char32_t letter) { return plain_form(letter) == ' ' || letter == '\n' || letter == '\r'; }

}  // namespace

char32_t next_letter(std::string_view text, std::size_t& at) {
  const auto first = static_cast<unsigned char>(text[at++]);
  if (first < 0x80) {
    return first;
  }
  const std::size_t more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
  if (first < 0xC2 || first > 0xF4 || at + more > text.size()) {
    return bad_letter;
  }
  char32_t letter = first & (0x3FU >> more);
  for (const char byte : text.substr(at, more)) {
    if (!is_trailing_byte(byte)) {
      return bad_letter;
    }
    letter = letter << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const char32_t least = more == 3 ? 0x10000 : more == 2 ? 0x800 : 0x80;
  if (letter < least || letter >= bad_letter || within(letter, {{0xD800, 0xDFFF}})) {
    return bad_letter;
  }
  at += more;
  return letter;
}

void append_letter(std::string& text, char32_t letter) {
  if (letter < 0x80) {
    text += static_cast<char>(letter);
    return;
  }
  unsigned more = letter >= 0x10000 ? 3 : letter >= 0x800 ? 2 : 1;
  text += static_cast<char>(0xFF80U >> more | letter >> (6 * more));
  while (more-- > 0) {
    text += static_cast<char>(0x80U | (letter >> (6 * more) & 0x3FU));
  }
}

std::size_t count_letters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_trailing_byte));
}

bool is_utf8(std::string_view text) {
  const char* const bytes = text.data();
  for (std::size_t at = 0, size = text.size(); at < size;) {
    if (static_cast<unsigned char>(bytes[at]) < 0x80) {
      ++at;
    } else if (next_letter(text, at) == bad_letter) {
      return false;
    }
  }
  return true;
}

bool is_digits(std::string_view text) { return !text.empty() && std::all_of(text.begin(), text.end(), is_digit); }

bool is_name_letter(char32_t letter) {
  if (letter < 0x80) {
    return letter == '_' || within(letter, {{'a', 'z'}, {'A', 'Z'}});
  }
  return !is_control(letter) && within(letter, {{0xAA, 0xAA},
                                                {0xB5, 0xB5},
                                                {0xBA, 0xBA},
                                                {0xC0, 0xD6},
                                                {0xD8, 0xF6},
                                                {0xF8, 0x1FFF},
                                                {0x2C00, 0x2DFF},
                                                {0x3005, 0x3007},
                                                {0x3040, 0xD7FF},
                                                {0xF900, 0xFDFF},
                                                {0xFE70, 0xFEFC},
                                                {0xFF21, 0xFF3A},
                                                {0xFF41, 0xFF5A},
                                                {0xFF66, 0xFFDC},
                                                {0x10000, 0x1EFFF},
                                                {0x20000, 0x3FFFF}});
}

char32_t lower_case(char32_t letter) {
  if (within(letter, {{'A', 'Z'}, {0xC0, 0xD6}, {0xD8, 0xDE}, {0x391, 0x3A9}, {0x410, 0x42F}})) {
    return letter + 0x20;
  }
  if (within(letter, {{0x400, 0x40F}})) {
    return letter + 0x50;
  }
  // Latin Extended-A pairs each capital with the letter after it.
  if (within(letter, {{0x100, 0x12F}, {0x132, 0x137}, {0x14A, 0x177}})) {
    return letter | 1U;
  }
  return within(letter, {{0x139, 0x148}, {0x179, 0x17E}}) ? letter + letter % 2 : letter;
}

int display_width(char32_t letter) {
  if (within(letter, {{0x300, 0x36F}, {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}})) {
    return 0;
  }
  const bool wide = within(letter, {{0x1100, 0x115F},
                                    {0x2E80, 0xA4CF},
                                    {0xAC00, 0xD7A3},
                                    {0xF900, 0xFAFF},
                                    {0xFF00, 0xFF60},
                                    {0x1F300, 0x1FAFF},
                                    {0x20000, 0x3FFFF}});
  return wide ? 2 : 1;
}

char32_t plain_form(char32_t letter) {
  if (letter < 0x80) {
    return letter == '\t' ? ' ' : letter;
  }
  if (within(
          letter,
          {{0xA0, 0xA0}, {0x2000, 0x200B}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}})) {
    return ' ';
  }
  if (within(letter, {{0x2010, 0x2015}, {0x2212, 0x2212}})) {
    return '-';
  }
  if (within(letter, {{0x2018, 0x201A}})) {
    return '\'';
  }
  return within(letter, {{0x201C, 0x201E}}) ? '"' : letter;
}

std::string plain_form(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    return std::string(text);
  }
  std::string plain;
  char32_t last = 0;
  std::size_t before_last = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t letter = next_letter(text, at);
    if (letter >= 0x80 && is_invisible(letter)) {
      continue;
    }
    const std::optional<char32_t> accented = is_accent(letter) ? with_accent(last, letter) : std::nullopt;
    plain.resize(accented ? before_last : plain.size());
    before_last = plain.size();
    last = accented.value_or(plain_form(letter));
    if (letter == U'…') {
      plain += "...";
    } else if (letter == U'″') {  // Here only: in code it must not close a text, as a curly quote does.
      plain += '"';
    } else {
      append_letter(plain, last);
    }
  }
  return plain;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && (static_cast<unsigned char>(text[last]) & 0xC0) == 0x80) {
      --last;
    }
    if (std::size_t end = last; !is_blank(next_letter(text, end)) || end != text.size()) {
      break;
    }
    text.remove_suffix(text.size() - last);
  }
  for (std::size_t next = 0; !text.empty() && is_blank(next_letter(text, next)); next = 0) {
    text.remove_prefix(next);
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t letter = next_letter(text, at);
    if (letter == '\t' || letter == '\n' || letter == '\r') {
      safe += ' ';
    } else {
      append_letter(safe, letter == bad_letter || is_control(letter) ? 0xFFFD : letter);
    }
  }
  return safe;
}

}  // namespace drillbook
