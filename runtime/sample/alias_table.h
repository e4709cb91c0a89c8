// Turns one random word into one outcome of a distribution, in constant time (Walker's alias method).
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/dice/distribution.h"

namespace drillbook::sample {

/// The low bits of a random word pick one of a power of two of columns, and the rest pick one of its two outcomes.
/// A column is a threshold, the totals for a word below it, and the totals for any other word.
struct AliasTable {
  Words columns;
  std::uint64_t mask = 0;

  static constexpr std::size_t column_size(std::size_t totals) { return 1 + 2 * totals; }
};

/// Rounds each probability to a multiple of 2^-63. The likeliest outcome takes up the error of the doubles.
AliasTable build_alias_table(const dice::Distribution<double>& distribution, std::size_t totals);

inline const ir::Word* pick_totals(const ir::Word* columns, std::uint64_t mask, std::size_t totals,
                                   std::uint64_t random) {
  const ir::Word* column = columns + (random & mask) * AliasTable::column_size(totals);
  return column + 1 + static_cast<std::size_t>(random >= static_cast<std::uint64_t>(column[0])) * totals;
}

}  // namespace drillbook::sample
