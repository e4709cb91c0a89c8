// A grid's answers, for a terminal, a spreadsheet, another program or the eye.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/report/chart.h"
#include "tools/report/json.h"
#include "tools/report/text.h"
#include "tools/sweep/grid.h"

namespace drillbook::sweep {

struct Results {
  std::string title;
  std::vector<Axis> axes;
  std::vector<Cell> cells;
  std::vector<report::Series> series;  // Those to be shown. A heat map shows the first.
  std::string trial_noun = "trial";
};

/// Such as "a = Infantry, threat = 7".
std::string cell_name(const std::vector<Axis>& axes, std::size_t cell);

/// A square table of each series for two axes, and otherwise a row for each cell.
std::string grid_tables(const Results& results, const report::Style& style);
/// How the answers were found, which cells were refused, and what the rest rely on.
std::string grid_notes(const Results& results, const Sources& sources, const report::Style& style);

std::string grid_csv(const Results& results);
/// An object with "axes", "series" and "cells".
report::Json grid_json(const Results& results, const Sources& sources);
/// For one axis or two, and at least one series.
std::string grid_svg(const Results& results);

/// Such as "Exact." Empty if no cell has an answer.
std::string method_note(const Results& results);

}  // namespace drillbook::sweep
