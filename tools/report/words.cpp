#include "tools/report/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace drillbook::report {
namespace {

int places_for(double number, int figures) { return figures - 1 - static_cast<int>(std::floor(std::log10(number))); }

}  // namespace

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string percentage(double probability, int figures) {
  const double percent = 100 * probability;
  if (percent > 99.99) {
    return ">99.99%";
  }
  if (percent < 0.0001) {
    return "<0.0001%";
  }
  return fmt::format("{:.{}f}%", percent, std::max(2, places_for(percent, figures)));
}

std::string decimal(double number) {
  const double size = std::abs(number);
  if (!std::isfinite(size) || size < 1e-6 || size >= 1e15) {
    return fmt::format("{:.4g}", number);
  }
  std::string text = fmt::format("{:.{}f}", number, std::max(2, places_for(size, 4)));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-./,+:").find(letter) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return word + "'";
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
  }
  return quoted + '"';
}

}  // namespace drillbook::report
