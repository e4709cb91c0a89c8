#include "compiler/jit/lane_arithmetic.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace drillbook::jit {
namespace {

using ir::Operator;

/// Its square is narrow.
constexpr ir::Word largest_factor = 46'340;
constexpr Range tabled_denominators{1, 1 << 12};

ir::Word reach_of(Range range) { return std::max(-range.low, range.high); }

bool stays_narrow(Operator op, const Lanes& left, const Lanes& right) {
  return narrow_words.contains(left.range) && narrow_words.contains(right.range) &&
         narrow_words.contains(optimiser::estimate(op, left.range, right.range).range);
}

}  // namespace

Lanes LaneArithmetic::constant(ir::Word word) const {
  return {b.each(std::clamp(word, narrow_words.low - 1, narrow_words.high + 1)), optimiser::point(word)};
}

void LaneArithmetic::miss_if_negative(Value lanes) {
  if (doubted_ != active) {
    missed();
  }
  doubts_ = doubts_ != nullptr ? b.either(doubts_, lanes) : lanes;
  doubted_ = active;
}

Value LaneArithmetic::missed() {
  if (doubts_ != nullptr) {
    missed_ = b.either(missed_, b.both(doubted_, b.compare(LLVMIntSLT, std::exchange(doubts_, nullptr), b.each(0))));
  }
  return missed_;
}

void LaneArithmetic::confine(Lanes& lanes, Range bounds) {
  if (bounds.contains(lanes.range)) {
    return;
  }
  const Range kept = optimiser::meet(lanes.range, bounds);
  if (kept.is_empty()) {
    miss_if(b.mask(true));
    lanes = constant(0);
    return;
  }
  if (lanes.range.high - lanes.range.low > narrow_words.high) {
    miss_if(b.compare(LLVMIntUGT, b.binary(LLVMSub, lanes.value, b.each(kept.low)), b.each(kept.high - kept.low)));
  } else {
    // No difference of two words in the range can overflow.
    if (lanes.range.low < kept.low) {
      miss_if_negative(b.binary(LLVMSub, lanes.value, b.each(kept.low)));
    }
    if (lanes.range.high > kept.high) {
      miss_if_negative(b.binary(LLVMSub, b.each(kept.high), lanes.value));
    }
  }
  lanes.range = kept;
}

Lanes LaneArithmetic::compute(Operator op, Lanes& left, Lanes& right) {
  optimiser::Estimate result = optimiser::estimate(op, left.range, right.range);
  if (result.is_safe && result.range.is_point()) {
    return constant(result.range.low);
  }
  if (op == Operator::gcd && right.range.is_point() && tabled_denominators.contains(right.range)) {
    return common_divisor_by_table(left, right);
  }
  if (op <= Operator::gcd) {
    rule_out_faults(op, left, right);
    result = optimiser::estimate(op, left.range, right.range);
  }
  return {apply(op, left, right), optimiser::meet(result.range, narrow_words)};
}

Lanes LaneArithmetic::choose(const Lanes& condition, const Lanes& if_true, const Lanes& if_false) {
  if (condition.range.is_point()) {
    return condition.range.low != 0 ? if_true : if_false;
  }
  return blend(b.is_true(condition.value), if_true, if_false);
}

Lanes LaneArithmetic::blend(Value condition, const Lanes& if_true, const Lanes& if_false) {
  if (if_true.range.is_point() && if_true.range == if_false.range) {
    return if_true;
  }
  if (!narrow_words.contains(if_true.range)) {
    miss_if(condition);
    return if_false;
  }
  if (!narrow_words.contains(if_false.range)) {
    miss_if(b.unless(b.mask(true), condition));
    return if_true;
  }
  return {if_true.value == if_false.value ? if_true.value : b.select(condition, if_true.value, if_false.value),
          optimiser::hull(if_true.range, if_false.range)};
}

Lanes LaneArithmetic::item(std::span<const ir::Word> list, Lanes& position) {
  confine(position, {0, std::ssize(list) - 1});
  if (list.empty() || position.range.is_point()) {
    return constant(list.empty() ? 0 : list[static_cast<std::size_t>(position.range.low)]);
  }
  std::vector<std::int32_t> cells(
      std::max<std::size_t>(std::bit_ceil(static_cast<std::size_t>(position.range.high) + 1), b.register_width));
  Range range = optimiser::no_word;
  for (auto i = static_cast<std::size_t>(position.range.low); std::cmp_less_equal(i, position.range.high); ++i) {
    cells[i] = static_cast<std::int32_t>(std::clamp(list[i], narrow_words.low - 1, narrow_words.high + 1));
    range = optimiser::hull(range, optimiser::point(cells[i]));
  }
  Value table = b.add_constant_cells(cells);
  Lanes found{cells.size() <= std::size_t{8} * b.register_width
                  ? b.look_up_in_registers(table, position.value, cells.size())
                  : b.gather(table, b.both(position.value, b.each(std::ssize(cells) - 1))),
              range};
  confine(found, narrow_words);
  return found;
}

void LaneArithmetic::rule_out_faults(Operator op, Lanes& left, Lanes& right) {
  const bool is_by_floats = ir::divides(op) || op == Operator::gcd;
  if (is_by_floats || !stays_narrow(op, left, right)) {
    confine(left, usual_words);
    confine(right, usual_words);
  }
  if (ir::divides(op) && right.range.contains(0)) {
    miss_if(b.is_zero(right.value));
  }
  if (op == Operator::multiply && !stays_narrow(op, left, right)) {
    const bool left_is_smaller = reach_of(left.range) < reach_of(right.range);
    Lanes& smaller = left_is_smaller ? left : right;
    if (!smaller.range.is_point()) {
      confine(smaller, {-largest_factor, largest_factor});
    }
    const ir::Word room = narrow_words.high / std::max<ir::Word>(reach_of(smaller.range), 1);
    confine(left_is_smaller ? right : left, {-room, room});
  }
}

Value LaneArithmetic::apply(Operator op, const Lanes& left, const Lanes& right) {
  const auto test = [&](LLVMIntPredicate predicate) {
    return b.to_lanes(b.compare(predicate, left.value, right.value));
  };
  switch (op) {
    case Operator::add: return b.add(left.value, right.value);
    case Operator::subtract: return b.binary(LLVMSub, left.value, right.value);
    case Operator::multiply: return b.multiply(left.value, right.value);
    case Operator::floor_divide: return divide(left, right);
    case Operator::floor_modulo: return b.binary(LLVMSub, left.value, b.multiply(divide(left, right), right.value));
    case Operator::gcd: return common_divisor(left.value, right.value);
    case Operator::minimum: return b.on_lanes("llvm.smin", {left.value, right.value});
    case Operator::maximum: return b.on_lanes("llvm.smax", {left.value, right.value});
    case Operator::equal: return test(LLVMIntEQ);
    case Operator::not_equal: return test(LLVMIntNE);
    case Operator::less: return test(LLVMIntSLT);
    case Operator::less_equal: return test(LLVMIntSLE);
    case Operator::both: return b.to_lanes(b.both(b.is_true(left.value), b.is_true(right.value)));
    case Operator::either: return b.to_lanes(b.either(b.is_true(left.value), b.is_true(right.value)));
  }
  return nullptr;
}

Value LaneArithmetic::divide(const Lanes& left, const Lanes& right) {
  if (right.range.is_point() && right.range.low > 0) {
    const auto divisor = static_cast<std::uint64_t>(right.range.low);
    if (std::has_single_bit(divisor)) {
      return b.binary(LLVMAShr, left.value, b.each(std::countr_zero(divisor)));
    }
    // Rounding the reciprocal up adds less than 1 / divisor to the quotient, once 2^shift passes their product.
    const auto largest = static_cast<std::uint64_t>(left.range.high);
    if (left.range.low >= 0 && largest < 1 << 15 && divisor < 1 << 15) {
      const auto shift = static_cast<unsigned>(std::bit_width(largest * divisor));
      const auto reciprocal = static_cast<std::int64_t>((std::uint64_t{1} << shift) / divisor + 1);
      return b.binary(LLVMLShr, b.multiply(left.value, b.each(reciprocal)), b.each(shift));
    }
  }
  return b.quotient(left.value, right.value);
}

/// A ratio's denominator is most often a constant, and then only the remainder matters.
Lanes LaneArithmetic::common_divisor_by_table(Lanes& left, Lanes& right) {
  std::vector<ir::Word> divisors(static_cast<std::size_t>(right.range.low));
  for (std::size_t i = 0; i < divisors.size(); ++i) {
    divisors[i] = static_cast<ir::Word>(std::gcd(i, divisors.size()));
  }
  Lanes remainder = compute(Operator::floor_modulo, left, right);
  return item(divisors, remainder);
}

/// Euclid's method, for as long as any lane needs it. Idle lanes are made usual too, so that they also end.
Value LaneArithmetic::common_divisor(Value left, Value right) {
  const auto usual_size = [&](Value lanes) {
    return b.both(b.on_lanes("llvm.smax", {lanes, b.binary(LLVMSub, b.each(0), lanes)}), b.each(largest_usual));
  };
  Value first = usual_size(left);
  Value second = b.select(active, usual_size(right), b.each(0));
  BasicBlock before = b.block();
  BasicBlock done = b.add_block();
  BasicBlock turn = b.add_block();
  b.jump(turn);

  b.move_to(turn);
  Value dividend = b.phi_of(first, before);
  Value divisor = b.phi_of(second, before);
  Value goes_on = b.is_true(divisor);
  Value next_dividend = b.select(goes_on, divisor, dividend);
  Value remainder =
      b.select(goes_on, b.binary(LLVMSub, dividend, b.multiply(b.quotient(dividend, divisor), divisor)), b.each(0));
  Builder::extend_phi(dividend, next_dividend, turn);
  Builder::extend_phi(divisor, remainder, turn);
  b.branch(b.is_zero(b.count(b.is_true(remainder))), done, turn);

  b.move_to(done);
  return next_dividend;
}

}  // namespace drillbook::jit
