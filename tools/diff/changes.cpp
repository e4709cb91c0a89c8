#include "tools/diff/changes.h"

#include <algorithm>
#include <map>
#include <utility>

#include <array>
#include "compiler/syntax/parse.h"
#include "tools/diff/parts.h"

namespace drillbook::diff {
namespace {

/// Beyond this, lines are matched without regard to their order.
constexpr std::size_t most_pairs_aligned = 1'000'000;

struct Item {
  std::string meaning;
  Part part;
};

using Items = std::vector<Item>;

std::string meaning_of(const Part& part, const Sources& sources) {
  return std::string(trimmed(part.words + (part.code.file == 0 ? "" : canonical_text(sources, part.code))));
}

Items items_of(const std::vector<Part>& parts, const Sources& sources) {
  Items items;
  items.reserve(parts.size());
  for (const Part& part : parts) {
    items.push_back({meaning_of(part, sources), part});
  }
  return items;
}

/// An item for each line of the source that says something.
Items lines_of(const Items& items, const Sources& sources) {
  Items lines;
  for (const Item& item : items) {
    std::string_view rest = sources.text(item.part.code);
    if (rest.find('\n') == std::string_view::npos) {
      lines.push_back(item);
      continue;
    }
    for (std::string words = item.part.words; !rest.empty(); words.clear()) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      const Span code = sources.span_of(trimmed(line), item.part.code);
      const Part part{words, code, code, item.part.anchor};
      if (std::string meaning = meaning_of(part, sources); !meaning.empty()) {
        lines.push_back({std::move(meaning), part});
      }
    }
  }
  return lines;
}

void drop_equals_in_any_order(Items& old_items, Items& new_items) {
  std::map<std::string, int> surplus;
  for (const Item& item : old_items) {
    ++surplus[item.meaning];
  }
  std::erase_if(new_items, [&](const Item& item) { return surplus[item.meaning]-- > 0; });
  std::erase_if(old_items, [&](const Item& item) { return surplus[item.meaning]-- <= 0; });
}

/// Takes out a longest common subsequence.
void drop_equals_in_order(Items& old_items, Items& new_items) {
  const std::size_t rows = old_items.size();
  const std::size_t columns = new_items.size();
  std::vector<std::vector<int>> common(rows + 1, std::vector<int>(columns + 1));
  for (std::size_t row = rows; row-- > 0;) {
    for (std::size_t column = columns; column-- > 0;) {
      common[row][column] = old_items[row].meaning == new_items[column].meaning
                                ? common[row + 1][column + 1] + 1
                                : std::max(common[row + 1][column], common[row][column + 1]);
    }
  }
  Items gone;
  Items come;
  for (std::size_t row = 0, column = 0; row < rows || column < columns;) {
    if (row < rows && column < columns && old_items[row].meaning == new_items[column].meaning) {
      ++row;
      ++column;
    } else if (column == columns || (row < rows && common[row + 1][column] >= common[row][column + 1])) {
      gone.push_back(std::move(old_items[row++]));
    } else {
      come.push_back(std::move(new_items[column++]));
    }
  }
  old_items = std::move(gone);
  new_items = std::move(come);
}

void drop_equals(Items& old_items, Items& new_items, bool is_ordered) {
  if (is_ordered && old_items.size() * new_items.size() <= most_pairs_aligned) {
    drop_equals_in_order(old_items, new_items);
  } else {
    drop_equals_in_any_order(old_items, new_items);
  }
}

void add_lines(const Items& items, bool is_new, const Sources& sources, std::vector<ChangedLine>& lines) {
  for (const auto& [meaning, part] : items) {
    lines.push_back({is_new, part.words + std::string(sources.text(part.code)), part.place, part.anchor});
  }
}

std::vector<ChangedLine> lines_between(const Declared& before, const Sources& old_sources, const Declared& after,
                                       const Sources& new_sources) {
  const auto is_spelt_alike = [&](const Part& old_part, const Part& new_part) {
    return old_part.words == new_part.words && old_sources.text(old_part.code) == new_sources.text(new_part.code);
  };
  if (std::equal(before.parts.begin(), before.parts.end(), after.parts.begin(), after.parts.end(), is_spelt_alike)) {
    return {};
  }
  Items gone = items_of(before.parts, old_sources);
  Items come = items_of(after.parts, new_sources);
  drop_equals(gone, come, after.is_ordered);
  gone = lines_of(gone, old_sources);
  come = lines_of(come, new_sources);
  drop_equals(gone, come, after.is_ordered);
  std::vector<ChangedLine> lines;
  add_lines(gone, false, old_sources, lines);
  add_lines(come, true, new_sources, lines);
  return lines;
}

}  // namespace

std::string name_of(Change::How how) {
  constexpr std::array names{"added", "removed", "changed"};
  return names.at(static_cast<std::size_t>(how));
}

std::vector<Change> changes_between(const Version& before, const Version& after) {
  const std::vector<Declared> earlier = declarations_in_parts(before.compilation.ruleset(), before.sources());
  std::map<std::pair<std::string, std::string>, const Declared*> unmatched;
  for (const Declared& declared : earlier) {
    unmatched[{declared.kind, declared.name}] = &declared;
  }
  const Declared nothing;
  std::vector<Change> changes;
  for (const Declared& declared : declarations_in_parts(after.compilation.ruleset(), after.sources())) {
    const auto match = unmatched.extract({declared.kind, declared.name});
    auto lines = lines_between(match ? *match.mapped() : nothing, before.sources(), declared, after.sources());
    if (!lines.empty()) {
      changes.push_back({match ? Change::How::changed : Change::How::added, declared.kind, declared.name, declared.span,
                         std::move(lines)});
    }
  }
  for (const Declared& declared : earlier) {
    if (unmatched.contains({declared.kind, declared.name})) {
      changes.push_back({Change::How::removed, declared.kind, declared.name, declared.span,
                         lines_between(declared, before.sources(), nothing, after.sources())});
    }
  }
  return changes;
}

}  // namespace drillbook::diff
