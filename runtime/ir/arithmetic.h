// The meaning of each word operator, shared by every engine and by constant folding.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>

#include "runtime/ir/ir.h"

namespace drillbook::ir {

inline constexpr Word smallest_word = std::numeric_limits<Word>::min();
inline constexpr Word largest_word = std::numeric_limits<Word>::max();

inline std::uint64_t magnitude(Word word) {
  return word < 0 ? 0 - static_cast<std::uint64_t>(word) : static_cast<std::uint64_t>(word);
}

inline bool divides(Operator op) { return op == Operator::floor_divide || op == Operator::floor_modulo; }

/// Gives nothing on overflow or a zero divisor.
inline std::optional<Word> apply(Operator op, Word left, Word right) {
  Word result = 0;
  switch (op) {
    case Operator::add: return __builtin_add_overflow(left, right, &result) ? std::nullopt : std::optional(result);
    case Operator::subtract: return __builtin_sub_overflow(left, right, &result) ? std::nullopt : std::optional(result);
    case Operator::multiply: return __builtin_mul_overflow(left, right, &result) ? std::nullopt : std::optional(result);
    case Operator::floor_divide:
      if (right == 0 || (left == smallest_word && right == -1)) {
        return std::nullopt;
      }
      return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
    case Operator::floor_modulo:
      if (right == 0) {
        return std::nullopt;
      }
      result = right == -1 ? 0 : left % right;
      return result != 0 && (result < 0) != (right < 0) ? result + right : result;
    case Operator::gcd:
      result = static_cast<Word>(std::gcd(magnitude(left), magnitude(right)));
      return result < 0 ? std::nullopt : std::optional(result);
    case Operator::minimum: return std::min(left, right);
    case Operator::maximum: return std::max(left, right);
    case Operator::equal: return left == right;
    case Operator::not_equal: return left != right;
    case Operator::less: return left < right;
    case Operator::less_equal: return left <= right;
    case Operator::both: return left & right;
    case Operator::either: return left | right;
  }
  return std::nullopt;
}

}  // namespace drillbook::ir
