// What a statement touches and roughly what it costs, for the passes that put a die in the place of statements.
#pragma once

#include <span>
#include <vector>

#include "compiler/optimise/outline.h"
#include "compiler/optimise/range.h"

namespace drillbook::optimiser {

/// By variable: holds every value that a word ever has.
using Ranges = std::vector<Range>;

Range range_of(Operand word, const Ranges& ranges);

/// In order, and each once.
using Variables = std::vector<VariableId>;

bool overlap(const Variables& a, const Variables& b);
void add_all(Variables& to, const Variables& more);

/// Costs are in instructions of plain arithmetic.
inline constexpr double cost_of_a_table_draw = 10;

struct Footprint {
  std::vector<VariableId> reads;  // In order, once for each reading. Constant lists are left out.
  Variables writes;
  Variables settles;  // Those of `writes` whose earlier values cannot show afterwards.
  Variables needs;    // Those whose earlier values matter.

  bool jumps_out = false;
  /// It works on locals alone, tells nobody anything, and repeats its dice only a counted number of times.
  bool is_self_contained = true;
  bool is_only_arithmetic = true;
  double ways = 1;  // About how many equally likely ways its dice can fall, as far as it tells them apart.
  double cost = 0;
};

/// Of the statements from `first` up to but not including `end`, as if they were one.
Footprint footprint_of(const Program& program, Outline& outline, Outline::Place first, Outline::Place end,
                       const Ranges& ranges);

/// Whether anything reads the variable apart from `reads`, which are in order.
bool is_read_elsewhere(const Outline& outline, VariableId variable, std::span<const VariableId> reads);

}  // namespace drillbook::optimiser
