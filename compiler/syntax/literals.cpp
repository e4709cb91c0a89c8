#include "compiler/syntax/literals.h"

#include <algorithm>
#include <numeric>

#include "compiler/source/unicode.h"
#include "compiler/syntax/parse.h"

namespace drillbook {
namespace {

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool append_digit(std::int64_t& number, char digit) {
  return !__builtin_mul_overflow(number, 10, &number) && !__builtin_add_overflow(number, digit - '0', &number);
}

bool append_digits(std::int64_t& number, std::string_view digits) {
  return std::all_of(digits.begin(), digits.end(), [&](char digit) { return append_digit(number, digit); });
}

bool is_measure(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const bool is_first = at == 0;
    const char32_t letter = next_letter(text, at);
    if (!is_name_letter(letter) && (is_first || letter < '0' || letter > '9')) {
      return false;
    }
  }
  return true;
}

/// A lone `-` is a cell that holds `none`.
bool is_ruled(const ast::Name& cell) {
  return cell.text.size() > 1 && cell.text.find_first_not_of("-:=+") == std::string::npos;
}

}  // namespace

std::optional<ast::Number> parse_number(std::string_view text) {
  ast::Number number;
  const std::string_view whole = take_digits(text);
  if (whole.empty() || !append_digits(number.numerator, whole)) {
    return std::nullopt;
  }
  std::size_t places = 0;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    const std::string_view written = take_digits(text);
    const std::string_view decimals = written.substr(0, written.find_last_not_of('0') + 1);
    if (written.empty() || !append_digits(number.numerator, decimals)) {
      return std::nullopt;
    }
    number.is_ratio = true;
    places = decimals.size();
  }
  if (text == "%") {
    number.is_ratio = true;
    places += 2;
  } else if (is_measure(text)) {
    number.measure = plain_form(text);
  } else {
    return std::nullopt;
  }
  if (!append_digits(number.denominator, std::string(places, '0'))) {
    return std::nullopt;
  }
  const std::int64_t common = std::gcd(number.numerator, number.denominator);
  number.numerator /= common;
  number.denominator /= common;
  return number;
}

std::string name_from_words(std::string_view words) {
  const std::string plain = plain_form(words);
  std::string name;
  bool after_gap = false;
  for (std::size_t at = 0; at < plain.size();) {
    const char32_t letter = next_letter(plain, at);
    if (is_name_letter(letter) || (letter >= '0' && letter <= '9')) {
      name += after_gap && !name.empty() ? "_" : "";
      append_letter(name, lower_case(letter));
      after_gap = false;
    } else if (letter != '\'') {
      after_gap = true;
    }
  }
  return name;
}

namespace syntax {

std::string_view between_quotes(std::string_view quoted) {
  constexpr std::size_t curly_bytes = 3;
  quoted.remove_prefix(quoted.starts_with('"') ? 1 : curly_bytes);
  quoted.remove_suffix(quoted.ends_with('"') ? 1 : curly_bytes);
  return quoted;
}

std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\\\"") || text.substr(at).starts_with("\\\\")) {
      ++at;
    }
    plain += text[at];
  }
  return plain;
}

std::vector<ast::Name> split_row(const Sources& sources, Span row) {
  std::vector<ast::Name> cells;
  std::string_view rest = sources.text(row);
  while (!rest.empty()) {
    rest.remove_prefix(1);
    const std::size_t pipe = std::min(rest.find('|'), rest.size());
    const std::string_view cell = trimmed(rest.substr(0, pipe));
    rest.remove_prefix(pipe);
    if (cell.starts_with('#') || (cell.empty() && rest.empty())) {
      break;
    }
    cells.push_back({plain_form(cell), sources.span_of(cell, row)});
  }
  if (std::all_of(cells.begin(), cells.end(), is_ruled)) {
    cells.clear();
  }
  return cells;
}

}  // namespace syntax
}  // namespace drillbook
