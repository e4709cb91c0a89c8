#include "compiler/optimise/range.h"

namespace drillbook::optimiser {
namespace {

Estimate between(Wide low, Wide high) { return {clamped(low, high), low >= smallest_word && high <= largest_word}; }

/// For a function that is monotonic in each operand.
template <class Apply>
Estimate from_corners(Range left, Range right, Apply apply) {
  const auto [low, high] = std::minmax({apply(left.low, right.low), apply(left.low, right.high),
                                        apply(left.high, right.low), apply(left.high, right.high)});
  return between(low, high);
}

Estimate quotient(Range left, Range right) {
  const auto divide = [](Word a, Word b) { return b == -1 ? -Wide{a} : Wide{*apply(Operator::floor_divide, a, b)}; };
  Estimate result{no_word, !right.contains(0)};
  for (const Range divisors : {meet(right, at_most(-1)), meet(right, at_least(1))}) {
    if (!divisors.is_empty()) {
      const Estimate part = from_corners(left, divisors, divide);
      result = {hull(result.range, part.range), result.is_safe && part.is_safe};
    }
  }
  return {result.range.is_empty() ? any_word : result.range, result.is_safe};
}

Estimate remainder(Range left, Range right) {
  Range range{right.low < 0 ? right.low + 1 : 0, right.high > 0 ? right.high - 1 : 0};
  if (left.low >= 0 && right.low >= 0) {
    range.high = std::min(range.high, left.high);
  }
  return {range, !right.contains(0)};
}

Estimate common_divisor(Range left, Range right) {
  const auto largest = [](Range range) { return Wide{std::max(magnitude(range.low), magnitude(range.high))}; };
  Wide high = std::max(largest(left), largest(right));
  Wide low = 0;
  for (const Range range : {left, right}) {
    if (!range.contains(0)) {
      low = 1;
      high = std::min(high, largest(range));
    }
  }
  return between(low, high);
}

Estimate truth(bool always, bool never) { return {{always ? 1 : 0, never ? 0 : 1}, true}; }

Estimate logic(Operator op, Range left, Range right) {
  if (!truth_values.contains(left) || !truth_values.contains(right)) {
    return {truth_values, false};
  }
  return {{*apply(op, left.low, right.low), *apply(op, left.high, right.high)}, true};
}

}  // namespace

Range clamped(Wide low, Wide high) {
  const auto clamp = [](Wide wide) { return static_cast<Word>(std::clamp<Wide>(wide, smallest_word, largest_word)); };
  return {clamp(low), clamp(high)};
}

Range without(Range range, Word word) {
  if (range == point(word)) {
    return no_word;
  }
  return {range.low == word ? word + 1 : range.low, range.high == word ? word - 1 : range.high};
}

Estimate estimate(Operator op, Range left, Range right) {
  if (left.is_point() && right.is_point() && op != Operator::both && op != Operator::either) {
    const auto result = apply(op, left.low, right.low);
    return result ? Estimate{point(*result), true} : Estimate{any_word, false};
  }
  switch (op) {
    case Operator::add: return between(Wide{left.low} + right.low, Wide{left.high} + right.high);
    case Operator::subtract: return between(Wide{left.low} - right.high, Wide{left.high} - right.low);
    case Operator::multiply: return from_corners(left, right, [](Word a, Word b) { return Wide{a} * b; });
    case Operator::floor_divide: return quotient(left, right);
    case Operator::floor_modulo: return remainder(left, right);
    case Operator::gcd: return common_divisor(left, right);
    case Operator::minimum: return between(std::min(left.low, right.low), std::min(left.high, right.high));
    case Operator::maximum: return between(std::max(left.low, right.low), std::max(left.high, right.high));
    case Operator::equal: return truth(false, meet(left, right).is_empty());
    case Operator::not_equal: return truth(meet(left, right).is_empty(), false);
    case Operator::less: return truth(left.high < right.low, left.low >= right.high);
    case Operator::less_equal: return truth(left.high <= right.low, left.low > right.high);
    case Operator::both:
    case Operator::either: return logic(op, left, right);
  }
  return {any_word, false};
}

}  // namespace drillbook::optimiser
