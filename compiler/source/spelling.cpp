#include "compiler/source/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "compiler/source/unicode.h"

namespace drillbook {
namespace {

constexpr std::size_t most_suggestions = 3;
constexpr std::size_t longest_compared = 200;

char32_t latin_twin(char32_t letter) {
  constexpr std::u32string_view foreign = U"аеорсухіјѕАВЕКМНОРСТХІοανιρΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
  constexpr std::u32string_view latin = U"aeopcyxijsABEKMHOPCTXIoavipABEZHIKMNOPTYX";
  static_assert(foreign.size() == latin.size());
  const std::size_t at = letter < 0x80 ? std::u32string_view::npos : foreign.find(letter);
  return at == std::u32string_view::npos ? letter : latin[at];
}

bool is_accent(char32_t letter) { return letter >= 0x300 && letter <= 0x36F; }

/// Of a small letter.
char32_t without_accent(char32_t letter) {
  constexpr std::u32string_view accented =
      U"àáâãäåçèéêëìíîïñòóôõöùúûüýÿāăąćĉċčďēĕėęěĝğġģĥĩīĭįĵ"
      U"ķĺļľńņňōŏőŕŗřśŝşšţťũūŭůűųŵŷźżžάέήίΰϊϋόύώйёїў";
  constexpr std::u32string_view bare =
      U"aaaaaaceeeeiiiinooooouuuuyyaaaccccdeeeeegggghiiiij"
      U"klllnnnooorrrssssttuuuuuuwyzzzαεηιυιυουωиеіу";
  static_assert(accented.size() == bare.size());
  const std::size_t at = letter < 0x80 ? std::u32string_view::npos : accented.find(letter);
  return at == std::u32string_view::npos ? letter : bare[at];
}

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

std::string explain_look_alike(std::string_view written, std::string_view meant) {
  for (std::size_t i = 0, j = 0; i < written.size() && j < meant.size();) {
    const char32_t a = next_letter(written, i);
    const char32_t b = next_letter(meant, j);
    const auto is_composed = [](char32_t whole, char32_t bare, std::string_view rest) {
      std::size_t at = 0;
      return whole != bare && without_accent(lower_case(whole)) == lower_case(bare) && !rest.empty() &&
             is_accent(next_letter(rest, at));
    };
    if (is_composed(a, b, meant.substr(j)) || is_composed(b, a, written.substr(i))) {
      std::string shown;
      append_letter(shown, std::max(a, b));
      return fmt::format(
          "One has `{}` as a single letter, and the other as a letter and a separate accent. Copy the name to make "
          "them alike.",
          shown);
    }
    if (a != b && latin_twin(a) == latin_twin(b)) {
      const char32_t foreign = std::max(a, b);
      std::string shown;
      append_letter(shown, foreign);
      return fmt::format("The `{}` in `{}` is a {} letter that only looks like `{}`.", shown,
                         foreign == a ? written : meant, foreign < 0x400 ? "Greek" : "Cyrillic",
                         static_cast<char>(latin_twin(foreign)));
    }
  }
  return "";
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
