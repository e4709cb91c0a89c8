#include "tools/translate/stats.h"

#include <algorithm>

#include "compiler/source/unicode.h"
#include "compiler/syntax/parse.h"
#include "tools/translate/text.h"

namespace drillbook::translate {
namespace {

bool is_blank_stat(const std::string& text) { return text.empty() || text == "-"; }

bool is_whole(std::string_view text) {
  constexpr std::size_t most_digits = 9;
  return is_digits(text) && text.size() <= most_digits;
}

bool is_signed(std::string_view text) {
  return is_whole(text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0));
}

}  // namespace

StatType::StatType(const std::vector<std::string>& cells) {
  const auto filled = std::ssize(cells) - std::count_if(cells.begin(), cells.end(), is_blank_stat);
  std::ptrdiff_t best = 0;
  for (const Kind kind : {Kind::number, Kind::target, Kind::distance, Kind::truth, Kind::numbers}) {
    const auto fitting = std::count_if(cells.begin(), cells.end(), [&](const std::string& cell) {
      return !is_blank_stat(cell) && read_as(kind, cell);
    });
    // A few cells such as `3/1` do not make a list of a whole column.
    const std::ptrdiff_t margin = kind == Kind::numbers ? filled / 10 : 0;
    if (fitting > best + margin && fitting * 3 >= filled * 2) {
      best = fitting;
      kind_ = kind;
    }
  }
}

std::string StatType::declaration() const {
  switch (kind_) {
    case Kind::numbers: return "[int] = []";
    case Kind::distance: return "distance? = none";
    case Kind::truth: return "bool? = none";
    case Kind::text: return "text = \"\"";
    default: return "int? = none";
  }
}

std::optional<std::string> StatType::read(const std::string& text) const {
  return kind_ != Kind::text && is_blank_stat(text) ? "" : read_as(kind_, text);
}

bool StatType::finds_odd(const std::string& text) const {
  return (kind_ == Kind::number || kind_ == Kind::target) && !read(text);
}

std::optional<std::string> StatType::read_as(Kind kind, const std::string& text) {
  const auto stem = [&](std::size_t ending) { return text.substr(0, text.size() - ending); };
  const auto if_so = [](bool fits, const std::string& cell) { return fits ? std::optional(cell) : std::nullopt; };
  switch (kind) {
    case Kind::number: return if_so(is_signed(text), text);
    case Kind::target: return if_so(text == "0" || (text.ends_with('+') && is_whole(stem(1))), text);
    case Kind::numbers: {
      const std::size_t slash = text.find('/');
      if (slash == std::string::npos) {
        return if_so(is_whole(text), text);
      }
      return if_so(is_whole(text.substr(0, slash)) && is_whole(text.substr(slash + 1)),
                   "[" + text.substr(0, slash) + ", " + text.substr(slash + 1) + "]");
    }
    case Kind::distance:
      return text.ends_with('"') ? if_so(is_whole(stem(1)), stem(1) + "in")
                                 : if_so(text.ends_with("cm") && is_whole(stem(2)), text);
    case Kind::truth:
      return if_so(name_from_words(text) == "yes" || name_from_words(text) == "no", name_from_words(text));
    default: return text.starts_with('"') || text.starts_with('#') ? as_cell('"' + text + '"') : as_cell(text);
  }
}

}  // namespace drillbook::translate
