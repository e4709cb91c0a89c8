// What a grid's cells show.
#pragma once

#include <string>
#include <vector>

#include "tools/report/chart.h"
#include "tools/sweep/grid.h"

namespace drillbook::sweep {

struct Reading {
  std::vector<std::string> picks;  // The names by which it can be asked for, from the shortest.
  report::Series series;           // A figure for each cell that has an answer.
};

/// The chance of true, the mean of a number, or else the chance of each outcome. A record gives those of its fields.
std::vector<Reading> readings_of(const std::vector<Cell>& cells);

}  // namespace drillbook::sweep
