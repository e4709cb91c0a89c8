// Interval arithmetic on words.
#pragma once

#include <algorithm>

#include "runtime/ir/arithmetic.h"

namespace drillbook::optimiser {

using namespace ir;

/// Wide enough for any sum or product of two words.
using Wide = __int128;

/// The words from `low` to `high` inclusive.
struct Range {
  Word low = smallest_word;
  Word high = largest_word;

  bool is_empty() const { return low > high; }
  bool is_point() const { return low == high; }
  bool contains(Word word) const { return low <= word && word <= high; }
  bool contains(Range other) const { return other.is_empty() || (low <= other.low && other.high <= high); }
  bool operator==(const Range&) const = default;
};

inline constexpr Range any_word{};
inline constexpr Range no_word{largest_word, smallest_word};
inline constexpr Range truth_values{0, 1};

inline Range point(Word word) { return {word, word}; }
inline Range at_least(Word word) { return {word, largest_word}; }
inline Range at_most(Word word) { return {smallest_word, word}; }
inline Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

inline Range meet(Range a, Range b) {
  const Range both{std::max(a.low, b.low), std::min(a.high, b.high)};
  return both.is_empty() ? no_word : both;
}

/// Cuts each end off at the largest or smallest word.
Range clamped(Wide low, Wide high);

/// Takes a word off either end. One in the middle has to stay.
Range without(Range range, Word word);

struct Estimate {
  Range range;   // Holds every result that does not fault.
  bool is_safe;  // No operands in the ranges fault, or lie outside what the operator takes.
};

Estimate estimate(Operator op, Range left, Range right);

}  // namespace drillbook::optimiser
