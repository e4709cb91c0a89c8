// How each draw of a program is to be sampled. Both engines follow one plan, and so use their streams alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/sample/code.h"
#include "runtime/sample/stream.h"

namespace drillbook::sample {

struct DrawPlan {
  enum class Method : std::uint8_t {
    roll,      // Die by die.
    lone_die,  // The face of one plain die, whose sides are the op's `b`.
    table,     // From an alias table, if `table_budget` allows one for the present keys; else die by die.
  };

  /// A line of the table cache: these two words, and then the keys. In an empty line `columns` is null, and the
  /// keys are ones that belong in another line, so that they never match.
  enum Field : std::uint8_t { columns, mask, first_key };

  Method method = Method::roll;
  std::vector<Slot> keys;  // The operands that are not literals, each once.
  std::size_t totals = 0;
  std::size_t first_word = 0;  // Where this draw's 2^line_bits lines begin in the cache.
  unsigned line_bits = 0;      // Zero just when there are no keys.

  std::size_t line_size() const { return first_key + keys.size(); }

  /// The line for some keys is the sum of each times its stride, under this mask. Keys that get tables are small, so
  /// there is no call for a better hash, and every draw waits for this one.
  std::uint64_t line_mask() const { return (std::uint64_t{1} << line_bits) - 1; }
  std::uint64_t stride(std::size_t key) const { return key == 0 ? 1 : (spreader(key - 1) >> (64 - line_bits)) | 1; }
};

struct DrawPlans {
  std::vector<DrawPlan> plans;  // In the order of Code::draws.
  std::size_t cache_words = 0;
};

DrawPlans plan_draws(const Code& code);

/// The work that may go into the table for these values of a draw's keys, or zero for no table.
std::int64_t table_budget(std::span<const ir::Word> keys);

}  // namespace drillbook::sample
