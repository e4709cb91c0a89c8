#include "tools/translate/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/army/list_text.h"
#include "compiler/source/unicode.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"
#include "tools/report/words.h"

namespace drillbook::translate {

std::string on_one_line(std::string_view text) {
  return fmt::to_string(fmt::join(army::words_in(printable(text)), " "));
}

std::string tidy(std::string_view text) { return on_one_line(plain_form(text)); }

std::string in_quotes(std::string_view text) { return report::in_quotes(tidy(text)); }

std::string as_message(std::string_view text) {
  std::string result = in_quotes(text);
  std::replace(result.begin(), result.end(), '{', '(');
  std::replace(result.begin(), result.end(), '}', ')');
  return result;
}

std::string as_cell(std::string_view line) {
  std::string cell;
  for (const char letter : trimmed(line)) {
    if (letter == '|') {
      cell += "¦";
    } else if (letter == '#' && cell.empty()) {
      cell += "＃";
    } else {
      cell += letter;
    }
  }
  return cell;
}

std::string as_table(const std::vector<std::vector<std::string>>& rows) {
  constexpr std::size_t widest_aligned = 40;
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(count_letters(row[i]), widest_aligned));
    }
  }
  std::string table;
  for (const auto& row : rows) {
    table += "  |";
    for (std::size_t i = 0; i < row.size(); ++i) {
      table += " " + row[i] + std::string(widths[i] - std::min(widths[i], count_letters(row[i])), ' ') + " |";
    }
    table += '\n';
  }
  return table;
}

std::string join(const std::vector<std::string>& parts, std::string_view between) {
  return fmt::format("{}", fmt::join(parts, between));
}

std::optional<double> read_decimal(std::string_view text) {
  constexpr double largest = 1e9;
  text = trimmed(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && std::abs(number) <= largest ? std::optional(number)
                                                                                                 : std::nullopt;
}

std::string decimal_text(double number) {
  std::string text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text == "-0" ? "0" : text;
}

void Names::reserve(std::string_view name) { taken_.insert(loose_key(name)); }

void Names::keep_for(std::string_view words) { kept_.insert(loose_key(words)); }

std::string Names::take(std::string_view words) {
  std::string stem = name_from_words(words);
  // `x3` would read as a count in an army list.
  if (!is_name(stem) || (stem.starts_with('x') && is_digits(stem.substr(1)))) {
    stem = stem.empty() ? "unnamed" : "the_" + stem;
  }
  const std::string own_key = loose_key(words);
  const auto claim = [&](const std::string& key) {
    return (key == own_key || !kept_.contains(key)) && taken_.insert(key).second;
  };
  std::string name = stem;
  for (int copy = 2; !claim(loose_key(name)); ++copy) {
    name = stem + "_" + std::to_string(copy);
  }
  return name;
}

}  // namespace drillbook::translate
