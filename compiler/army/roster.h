// An army list with its names looked up in a ruleset.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/army/kinds.h"
#include "compiler/army/list_text.h"
#include "compiler/check/context.h"

namespace drillbook::army {

/// One line of units.
struct Entry {
  Span span;
  std::string title;  // The unit's printed name, with its options.
  std::int64_t count = 1;
  check::Node creation;
  std::size_t group = 0;
};

struct Group {
  std::string title;
  Span span;
  std::optional<int> kind = std::nullopt;  // If the list names one.
};

struct Roster {
  Span heading;
  int army = check::no_id;
  std::optional<std::int64_t> points_limit;
  std::vector<Group> groups;  // The first has no title, and holds whatever stands before any other.
  std::vector<Entry> entries;
  Kinds kinds = {};

  /// The first of the groups that count: what stands before any other does only if it has units, or is all there is.
  std::size_t first_group() const {
    return groups.size() == 1 || (!entries.empty() && entries.front().group == 0) ? 0 : 1;
  }
  int kind_of(std::size_t group) const {
    return kinds.offered.empty() ? check::no_id : groups[group].kind.value_or(kinds.offered.front());
  }
};

/// Reports each line that cannot be read, and leaves it out.
Roster read_roster(check::Context& context, const std::vector<Words>& lines, Span start);

}  // namespace drillbook::army
