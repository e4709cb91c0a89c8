#include "compiler/army/list_text.h"

#include <algorithm>
#include <limits>

#include "compiler/source/language.h"
#include "compiler/source/unicode.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"

namespace drillbook::army {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::u32string_view bullets = U"-*•◦▪■●○·‣⁃➢";
constexpr auto nowhere = std::string_view::npos;

/// Other signs are passed over. A number too large to hold reads as the largest.
std::int64_t number_in(std::string_view text) {
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
  std::int64_t number = 0;
  for (const char letter : text) {
    if (digits.find(letter) != nowhere) {
      number = number > (largest - 9) / 10 ? largest : number * 10 + (letter - '0');
    }
  }
  return number;
}

/// A `#` inside a word is part of a name, as in `Parrott 20#`.
std::string_view without_comment(std::string_view line) {
  line = trimmed(line);
  for (std::size_t at = line.find('#'); at != nowhere; at = line.find('#', at + 1)) {
    if (const std::string_view before = line.substr(0, at); before.empty() || trimmed(before).end() != before.end()) {
      return before;
    }
  }
  return line;
}

std::string_view without_bullet(std::string_view line) {
  // `2.` and `2)` number the lines; they do not count units.
  std::string_view rest = line.substr(std::min(line.find_first_not_of(digits), line.size()));
  const auto take_letter = [](std::string_view& text) {
    std::size_t next = 0;
    const char32_t letter = text.empty() ? 0 : plain_form(next_letter(text, next));
    text.remove_prefix(next);
    return letter;
  };
  const bool is_numbered = rest.size() < line.size();
  const char32_t mark = take_letter(rest);
  // Word's bullets are pasted as letters of its symbol fonts, from U+F000, or as an `o` before a tab.
  const bool is_from_word = (mark >= 0xF000 && mark <= 0xF0FF) || line.starts_with("o\t");
  const bool is_bullet = is_numbered ? (mark == '.' || mark == ')') && take_letter(rest) == ' '
                                     : is_from_word || bullets.find(mark) != nowhere;
  return is_bullet ? rest : line;
}

bool is_count(std::string_view text) {
  std::string plain = plain_form(text);
  std::erase(plain, ' ');
  for (const std::string_view times : {"x", "X", "×"}) {
    if (plain.size() > times.size() && (plain.starts_with(times) || plain.ends_with(times))) {
      plain.erase(plain.starts_with(times) ? 0 : plain.size() - times.size(), times.size());
      return plain.find_first_not_of(digits) == nowhere;
    }
  }
  return false;
}

}  // namespace

Words Words::within(std::string_view part) const {
  part = trimmed(part);
  const auto begin = static_cast<std::uint32_t>(span.begin + (part.data() - text.data()));
  return {part, {span.file, begin, static_cast<std::uint32_t>(begin + part.size())}};
}

Words Words::through(const Words& last) const {
  return {{text.begin(), last.text.end()}, {span.file, span.begin, last.span.end}};
}

std::vector<Words> lines_of(const Sources& sources, Span file) {
  file = below_language_line(sources, file);
  const Words whole{sources.text(file), file};
  std::vector<Words> lines;
  for (std::size_t begin = 0; begin < whole.text.size();) {
    const std::size_t end = std::min(whole.text.find('\n', begin), whole.text.size());
    const Words line = whole.within(without_bullet(trimmed(without_comment(whole.text.substr(begin, end - begin)))));
    if (!loose_key(line.text).empty()) {
      lines.push_back(line);
    }
    begin = end + 1;
  }
  return lines;
}

std::vector<Words> parts_of(const Words& line) {
  std::vector<Words> parts;
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= line.text.size(); ++at) {
    const char letter = at < line.text.size() ? line.text[at] : ',';
    depth += letter == '(' ? 1 : letter == ')' && depth > 0 ? -1 : 0;
    if (at == line.text.size() || (depth == 0 && (letter == ',' || letter == ';' || letter == '\t'))) {
      if (const Words part = line.within(line.text.substr(begin, at - begin)); !part.text.empty()) {
        parts.push_back(part);
      }
      begin = at + 1;
    }
  }
  return parts;
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  std::size_t begin = 0;
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t end = at;
    const bool is_last = at == text.size();
    // A space of no width does not part two words.
    if (is_last || (plain_form(next_letter(text, at)) == ' ' && plain_form(text.substr(end, at - end)) == " ")) {
      if (end > begin) {
        words.push_back(text.substr(begin, end - begin));
      }
      at += is_last ? 1 : 0;
      begin = at;
    }
  }
  return words;
}

std::optional<Counted> take_count(const Words& words) {
  const std::string_view text = words.text;
  const std::vector<std::string_view> each = words_in(text);
  // One word first: in `Infantry 1500 x3` the count is not `1500 x`.
  for (std::size_t taken = 1; taken <= std::min<std::size_t>(2, each.size()); ++taken) {
    const std::string_view front(text.begin(), each[taken - 1].end());
    const std::string_view back(each[each.size() - taken].begin(), text.end());
    if (is_count(front)) {
      return Counted{number_in(front), words.within(text.substr(front.size()))};
    }
    if (is_count(back) && (taken == 1 || digits.find(back.front()) == nowhere)) {
      return Counted{number_in(back), words.within(text.substr(0, text.size() - back.size()))};
    }
  }
  return std::nullopt;
}

std::optional<Counted> take_number(const Words& words) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < words.text.size();) {
    const std::size_t begin = at;
    next_letter(words.text, at);
    if (is_digit(words.text[begin])) {
      end = at;
    } else if (!plain_form(words.text.substr(begin, at - begin)).empty()) {
      break;
    }
  }
  return end == 0 ? std::nullopt
                  : std::optional(Counted{number_in(words.text.substr(0, end)), words.within(words.text.substr(end))});
}

std::optional<Counted> take_points(const Words& words, bool may_be_bare) {
  const std::string_view text = words.text;
  const std::size_t last = text.find_last_of(digits);
  const std::string unit = last == nowhere ? "" : loose_key(text.substr(last + 1));
  if (last == nowhere ||
      (unit != "points" && unit != "point" && unit != "pts" && unit != "pt" && !(unit.empty() && may_be_bare))) {
    return std::nullopt;
  }
  const auto start_of = [&](std::size_t digit) { return text.find_last_not_of(digits, digit) + 1; };
  std::size_t first = start_of(last);
  // Groups of three digits may be parted by a comma, point or space.
  for (std::size_t group_end = last + 1; group_end - first == 3;) {
    const std::size_t before = text.substr(0, first).find_last_of(digits);
    const std::string mark = before == nowhere ? "" : plain_form(text.substr(before + 1, first - before - 1));
    if (before == nowhere || (!mark.empty() && mark != "," && mark != "." && mark != " ") ||
        before + 1 - start_of(before) > 3) {
      break;
    }
    group_end = before + 1;
    first = start_of(before);
  }
  return Counted{number_in(text.substr(first, last + 1 - first)), words.within(text.substr(0, first))};
}

}  // namespace drillbook::army
