// Results for a terminal. Every line ends with a line end, and no escape in a user's text gets through.
#pragma once

#include <string>
#include <vector>

#include "tools/ask/narrator.h"
#include "tools/ask/odds.h"

namespace drillbook::report {

struct Style {
  bool colour = false;
  bool every_row = false;
  bool list_assumptions = false;
};

/// A table, or one for each field of a record. `path` heads the outcomes, and may be empty.
std::string odds_tables(const ask::Odds& odds, const std::string& path, const Style& style);

/// The tables, then how the odds were found and what they rest on.
std::string odds_text(const ask::Odds& odds, const Sources& sources, const Style& style);

std::string story_text(const ask::Story& story, std::size_t indent = 0);

/// How many assumptions an answer rests on, if any, and which if the style asks.
std::string reliance_text(const std::vector<Assumption>& assumptions, const Sources& sources, const Style& style);

/// One line each.
std::string assumptions_text(const std::vector<Assumption>& assumptions, const Sources& sources);

}  // namespace drillbook::report
