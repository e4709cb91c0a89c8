// A scenario, compiled once and played for each cell of a grid.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/battle/batch.h"
#include "tools/sweep/grid.h"

namespace drillbook::sweep {

/// A match whose program takes a cell's inputs. Nothing after adding an error to the compilation's diagnostics.
std::optional<battle::Match> match_grid(Compilation& compilation, const std::vector<Axis>& axes,
                                        const std::string& scenario, Battle battle, const Players& players);

/// Plays `method.trials` games for each cell, all from the same seed.
std::vector<battle::Batch> play_grid(const battle::Match& match, const std::vector<Axis>& axes,
                                     const ask::Method& method);

/// The odds of each winner.
Cell winner_cell(const battle::Match& match, const battle::Batch& batch);

}  // namespace drillbook::sweep
