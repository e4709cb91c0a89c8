// Which rows a table of odds has. A long one is shortened, but its rows always add up to the whole.
#pragma once

#include <string>
#include <vector>

#include "tools/ask/odds.h"

namespace drillbook::report {

struct Row {
  std::string label;
  ask::Chance chance;
  bool is_ordered = false;  // Its values are quantities, and those of the rows below are greater.
};

struct Rows {
  std::vector<Row> rows;
  std::string note;  // How they were shortened, if they were.
};

Rows rows_of(const ask::Odds& odds, bool every_row);

/// For each row, the chance of it or a greater one, in words. Empty where rows have no order.
std::vector<std::string> at_least_of(const std::vector<Row>& rows);

/// A value, with its decimal too if it is a fraction.
std::string label_of(const Datum& value);

}  // namespace drillbook::report
