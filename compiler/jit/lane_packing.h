// How an outcome's words share one 32-bit cell, which is much quicker to count than a row of them.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/optimise/range.h"

namespace drillbook::jit {

/// Holds the words from `low` to `low + 2^bits - 1`. An outcome with any other is not packed.
struct PackedField {
  ir::Word low = 0;
  unsigned shift = 0;
  unsigned bits = 0;

  ir::Word mask() const { return (ir::Word{1} << bits) - 1; }
  ir::Word word_in(std::int32_t cell) const {
    return low + ((ir::Word{static_cast<std::uint32_t>(cell)} >> shift) & mask());
  }
};

/// One field for each range, which must be of 32-bit words.
std::vector<PackedField> packed_fields(const std::vector<optimiser::Range>& ranges);

}  // namespace drillbook::jit
