#include "compiler/link/unit_lines.h"

#include <utility>

#include "compiler/source/unicode.h"
#include "compiler/syntax/skim.h"

namespace drillbook::link {

std::optional<UnitLines> unit_lines(std::string_view text) {
  std::string army(take_word(text) == "for" ? take_word(text) : "");
  if (army.empty() || !text.starts_with("{\n")) {
    return std::nullopt;
  }
  std::vector<UnitLines::Line> lines;
  for (text = trimmed(text.substr(1)); text.starts_with('|') && text.find('\n') != std::string_view::npos;) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::size_t second = line.find('|', 1);
    const std::size_t third = line.find('|', second + 1);
    if (second == std::string_view::npos || third == std::string_view::npos) {
      return std::nullopt;
    }
    lines.push_back({line, line.substr(1, second - 1), line.substr(second + 1, third - second - 1)});
    std::string_view id = trimmed(lines.back().id);
    if (take_word(id).empty() || !id.empty()) {
      return std::nullopt;
    }
    text = trimmed(text.substr(line.size()));
  }
  if (lines.size() < 2 || trimmed(lines[0].id) != "id" || trimmed(lines[0].name) != "name") {
    return std::nullopt;
  }
  return UnitLines{std::move(army), std::move(lines), text};
}

}  // namespace drillbook::link
