// Odds as bar charts. Each is an HTML table, which a screen reader can read and a spreadsheet can take.
#pragma once

#include <string>
#include <vector>

#include "tools/ask/odds.h"
#include "tools/diff/movement.h"

namespace drillbook::serve {

struct Series {
  std::string title;
  ask::Odds odds;
};

/// One series, or a base and then its variant, side by side with the change. A record gets a chart for each field.
/// `movement` is that between the two, and says which changes are noise.
std::string charts_html(const std::vector<Series>& all, const diff::Movement& movement);

}  // namespace drillbook::serve
