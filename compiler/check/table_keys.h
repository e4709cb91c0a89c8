// The key cells of a table, read as stretches of one number line.
#pragma once

#include <gmpxx.h>

#include "compiler/check/cells.h"

namespace drillbook::check {

struct Key {
  /// `plain` keys may not overlap. Of the others, the one with the higher `strength` wins.
  enum class Kind : std::uint8_t { plain, from, up_to, otherwise };
  /// An absent end is unbounded, and a stretch with neither end is `none`, unless the key is `else`.
  struct Stretch {
    std::optional<mpq_class> low;
    std::optional<mpq_class> high;
    bool leaves_out_end = false;  // Of a threshold.
  };

  Kind kind = Kind::plain;
  std::vector<Stretch> stretches;
  std::vector<std::pair<std::int64_t, std::int64_t>> positions;  // The stretches, once placed on their axis.
  std::int64_t strength = 0;
};

bool is_continuous(const Type& type);
Key read_key(Scope& scope, const CellText& cell, const Type& type);
/// Places all the keys of one column, and cuts the axis wherever one of them begins or ends.
Table::Axis place_keys(const std::vector<Key*>& keys, const Type& type, Span span);

}  // namespace drillbook::check
