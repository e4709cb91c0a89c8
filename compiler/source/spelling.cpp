#include "compiler/source/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "compiler/source/accents.h"
#include "compiler/source/look_alikes.h"
#include "compiler/source/unicode.h"

namespace drillbook {
namespace {

constexpr std::size_t most_suggestions = 3;
constexpr std::size_t longest_compared = 200;

/// What is left when case, accents, word breaks and look-alike letters are set aside.
std::u32string skeleton(std::string_view text) {
  std::u32string letters;
  for (std::size_t at = 0; at < text.size() && letters.size() < longest_compared;) {
    const char32_t letter = next_letter(text, at);
    if (letter != '_' && letter != ' ' && letter != '-' && !is_accent(letter)) {
      letters += latin_twin(without_accent(lower_case(latin_twin(letter))));
    }
  }
  return letters;
}

std::u32string small_letters(std::string_view text) {
  std::u32string letters;
  for (std::size_t at = 0; at < text.size() && letters.size() < longest_compared;) {
    letters += lower_case(next_letter(text, at));
  }
  return letters;
}

/// Swapping two neighbours counts as one edit.
std::size_t edit_distance(const std::u32string& a, const std::u32string& b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Anything above `allowed` means too far.
std::size_t distance_within(const std::u32string& a, const std::u32string& b, std::size_t allowed) {
  const bool hopeless = a.size() > b.size() + allowed || b.size() > a.size() + allowed;
  return hopeless ? allowed + 1 : edit_distance(a, b);
}

/// Says why two spellings only look alike, as with a Cyrillic letter among Latin ones, or gives "".
std::string explain_look_alike(std::string_view written, std::string_view meant) {
  for (const auto& [word, other] : {std::pair{written, meant}, std::pair{meant, written}}) {
    const std::u32string others = small_letters(other);
    for (std::size_t at = 0; at < std::min(word.size(), longest_compared);) {
      const char32_t letter = next_letter(word, at);
      const char32_t twin = latin_twin(letter);
      if (twin != letter && others.find(lower_case(letter)) == std::u32string::npos &&
          others.find(lower_case(twin)) != std::u32string::npos) {
        return "The " + describe_look_alike(word, letter, twin) + ".";
      }
    }
  }
  return "";
}

}  // namespace

std::vector<std::string> nearest_spellings(std::string_view written, const std::vector<std::string>& candidates) {
  const std::u32string wanted = skeleton(written);
  std::size_t best = std::min<std::size_t>(wanted.size() / 3, 3);
  std::set<std::string> nearest;
  for (const std::string& candidate : candidates) {
    std::size_t distance = distance_within(wanted, skeleton(candidate), best);
    if (const std::size_t dot = candidate.find('.'); dot != std::string::npos) {
      distance = std::min(distance, distance_within(wanted, skeleton(candidate.substr(dot + 1)), best));
    }
    if (distance > best || candidate == written || candidate.empty()) {
      continue;
    }
    if (distance < best) {
      nearest.clear();
      best = distance;
    }
    nearest.insert(candidate);
  }
  std::vector<std::string> found(nearest.begin(), nearest.end());
  found.resize(std::min(found.size(), most_suggestions));
  return found;
}

std::string spelling_hint(std::string_view written, const std::vector<std::string>& candidates, std::string otherwise,
                          const std::function<std::string(const std::string&)>& shown) {
  std::vector<std::string> nearest = nearest_spellings(written, candidates);
  if (nearest.empty()) {
    return otherwise;
  }
  const std::string look_alike = explain_look_alike(written, nearest.front());
  std::transform(nearest.begin(), nearest.end(), nearest.begin(), shown);
  return fmt::format("Did you mean {}?{}{}", list_in_words(nearest, "or"), look_alike.empty() ? "" : " ", look_alike);
}

std::string with_article(const std::string& noun) {
  return (noun.find_first_of("AEIOaeio") == 0 ? "an " : "a ") + noun;
}

std::string list_in_words(const std::vector<std::string>& items, std::string_view conjunction) {
  std::string words;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) {
      words += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    }
    words += items[i];
  }
  return words;
}

}  // namespace drillbook
