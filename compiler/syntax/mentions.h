// The names that a stretch of text may use, found without parsing it. It may give too many.
#pragma once

#include <string_view>
#include <vector>

namespace drillbook {

struct Mention {
  std::string_view name;
  std::string_view owner;  // The word before its dot.
  bool is_member = false;
  bool is_only_tested = false;  // As in `self is orcs.boys`.
  bool is_asked_after = false;  // As in `self has banner`, or `Unit with banner`.
};

struct Mentions {
  std::vector<Mention> names;
  std::vector<std::string_view> phrases;  // The items in tables' cells, which may be printed names.
  bool reads_spreadsheet = false;         // `from "units.csv"`, whose own mentions are not here.
};

Mentions mentions_in(std::string_view text);

}  // namespace drillbook
