#include "compiler/check/dates.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "compiler/source/unicode.h"
#include "compiler/syntax/parse.h"

namespace drillbook::check {
namespace {

bool is_month(std::string_view word) {
  static constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                           "may",       "june",     "july",     "august",
                                                           "september", "october",  "november", "december"};
  const std::string plain = name_from_words(word);
  return plain.size() >= 3 &&
         std::any_of(months.begin(), months.end(), [&](std::string_view month) { return month.starts_with(plain); });
}

bool is_day(std::string_view word) { return is_digits(word) && word.size() <= 2; }
bool is_year(std::string_view word) { return is_digits(word) && (word.size() == 2 || word.size() == 4); }

}  // namespace

bool looks_like_date(std::string_view text) {
  constexpr std::size_t longest_date = 24;
  if (text.size() > longest_date) {
    return false;
  }
  std::vector<std::string_view> words;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find_first_of("-/. ", begin), text.size());
    if (end > begin) {
      words.push_back(text.substr(begin, end - begin));
    }
  }
  const auto numbers =
      std::count_if(words.begin(), words.end(), [](std::string_view word) { return is_day(word) || is_year(word); });
  if (std::any_of(words.begin(), words.end(), is_month)) {
    return numbers > 0 && numbers <= 2 && numbers + 1 == std::ssize(words);
  }
  return words.size() == 3 && numbers == 3 && text.find(' ') == std::string_view::npos &&
         text.find("..") == std::string_view::npos && is_day(words[1]) && (is_year(words[2]) || !is_day(words[0]));
}

}  // namespace drillbook::check
