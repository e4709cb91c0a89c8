// Which declarations differ between two versions, and in which lines. Comments and layout are no difference.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/diff/version.h"

namespace drillbook::diff {

struct ChangedLine {
  bool is_new = false;  // Its spans are of the later version. If not, it has gone, and they are of the earlier.
  std::string text;
  Span place;
  Span anchor;  // A query reaches the line if it reaches any of this.
};

struct Change {
  enum class How : std::uint8_t { added, removed, changed };
  How how = How::changed;
  std::string kind;  // Such as "rule" or "unit".
  std::string name;
  Span span;  // Of the later version, unless it was removed.
  std::vector<ChangedLine> lines;
};

std::string name_of(Change::How how);

/// In the order declared, with what was removed last.
std::vector<Change> changes_between(const Version& before, const Version& after);

}  // namespace drillbook::diff
