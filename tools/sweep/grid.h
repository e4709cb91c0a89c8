// One query, asked for every combination of the values of some axes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"
#include "tools/ask/answer.h"

namespace drillbook::sweep {

struct Value {
  std::string label;
  std::string expression;  // Such as `7`, `15cm` or `union.infantry(elite)`. A unit is made afresh for each run.
};

struct Axis {
  /// A new name, for the query to use. Or else what is to vary: a value or state of the ruleset (`cover_penalty`), or
  /// a unit's stat (`union.infantry.attack`).
  std::string name;
  std::vector<Value> values;  // At least one, and all of one type.
};

struct Cell {
  ask::Answer answer;
  bool is_refused = false;  // The answer is a Failure because the rules forbid this cell, as by a `require`.
};

/// The cells in reading order: the last axis changes fastest. A cell that fails does not stop the rest, and all
/// sampled cells share the method's seed. Its watcher hears of cells done, as `solving` with a total.
/// Gives nothing after adding an error to the compilation's diagnostics.
std::optional<std::vector<Cell>> answer_grid(Compilation& compilation, const std::vector<Axis>& axes,
                                             const std::string& query, const ask::Method& method);

std::size_t cell_count(const std::vector<Axis>& axes);

/// For each axis, the position of the cell's value.
std::vector<std::size_t> positions_of(const std::vector<Axis>& axes, std::size_t cell);

}  // namespace drillbook::sweep
