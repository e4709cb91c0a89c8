// Saved rosters as army lists, priced as `drillbook army` prices any list.
#pragma once

#include <string>
#include <vector>

#include "tools/battlescribe/tree/data.h"
#include "tools/translate/translate.h"

namespace drillbook::battlescribe {

/// A root selection. Points are in the data's own units.
struct RosterLine {
  std::string name;
  std::string text;  // Empty if no line of a list can say it.
  double stored = 0;
  double computed = 0;
  std::vector<std::string> reasons;  // What the line leaves out.
};

struct ImportedRoster {
  std::string name;
  std::string source;
  std::vector<translate::File> lists;  // One for each army that it draws on.
  std::vector<RosterLine> lines;
  double stored = 0;
  double computed = 0;
};

/// Both apps keep costs in doubles.
inline bool differ(double left, double right) { return left - right > 1e-6 || right - left > 1e-6; }

/// Throws `Refusal`.
std::vector<ImportedRoster> import_rosters(const std::vector<Element>& rosters,
                                           const translate::Translation& translation);

}  // namespace drillbook::battlescribe
