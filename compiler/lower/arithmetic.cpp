// Operators on whole numbers, exact ratios, distances and enums.
#include "compiler/lower/values.h"

namespace drillbook::lower {
namespace {

using Op = ast::Operator;
using Fraction = ir::ComputeFraction::Kind;

struct Ratio {
  Operand top;
  Operand bottom;
};

Ratio ratio_of(const Value& value) { return {value.word(), value.parts.size() == 2 ? value.parts[1] : Operand(1)}; }

Operand gcd(Builder& build, Operand left, Operand right) { return build.compute(ir::Operator::gcd, left, right); }

// These cancel before they multiply, so they overflow only when the result itself is nearly too large.

Ratio add_ratios(Builder& build, ir::Operator op, Ratio left, Ratio right) {
  const Operand shared = gcd(build, left.bottom, right.bottom);
  const Operand left_scale = build.divide(right.bottom, shared);
  const Operand top = build.compute(op, build.multiply(left.top, left_scale),
                                    build.multiply(right.top, build.divide(left.bottom, shared)));
  const Operand cancel = gcd(build, top, shared);
  return {build.divide(top, cancel), build.multiply(build.divide(left.bottom, cancel), left_scale)};
}

Ratio multiply_ratios(Builder& build, Ratio left, Ratio right) {
  const Operand down = gcd(build, left.top, right.bottom);
  const Operand up = gcd(build, right.top, left.bottom);
  return {build.multiply(build.divide(left.top, down), build.divide(right.top, up)),
          build.multiply(build.divide(left.bottom, up), build.divide(right.bottom, down))};
}

Ratio reciprocal(Builder& build, Ratio ratio) {
  const Operand sign = build.select(build.less(ratio.top, 0), -1, 1);
  const Operand bottom = build.multiply(ratio.top, sign);
  build.divide(0, bottom);  // Faults on zero.
  return {build.multiply(ratio.bottom, sign), bottom};
}

Value combine_ratios(Lowering& l, Op op, const Value& left, const Value& right) {
  Builder& build = l.build;
  const bool is_sum = op == Op::add || op == Op::subtract;
  const Ratio result = is_sum
                           ? add_ratios(build, op == Op::add ? ir::Operator::add : ir::Operator::subtract,
                                        ratio_of(left), ratio_of(right))
                           : multiply_ratios(build, ratio_of(left),
                                             op == Op::divide ? reciprocal(build, ratio_of(right)) : ratio_of(right));
  const bool is_distance =
      is_sum ? left.type.is(Is::distance) : left.type.is(Is::distance) != right.type.is(Is::distance);
  return {is_distance ? Is::distance : Is::ratio, {result.top, result.bottom}};
}

Value combine_fractions(Lowering& l, Op op, const Value& left, const Value& right) {
  const Fraction kind = op == Op::add        ? Fraction::add
                        : op == Op::subtract ? Fraction::subtract
                        : op == Op::multiply ? Fraction::multiply
                                             : Fraction::divide;
  return word_value(Is::fraction, fraction_step(l, kind, convert(l, left, Is::fraction).word(),
                                                convert(l, right, Is::fraction).word()));
}

Value step_member(Lowering& l, Op op, const Value& member, Operand steps) {
  const ir::Word last = std::ssize(l.model.enums[member.type.id].members) - 1;
  const Operand bounded = l.build.clamp(steps, -last, last);
  const Operand rank = op == Op::add ? l.build.add(member.word(), bounded) : l.build.subtract(member.word(), bounded);
  return word_value(member.type, l.build.clamp(rank, 0, last));
}

Operand lists_equal(Builder& build, Operand left, Operand right) {
  const Operand size = build.length(left);
  const ir::VariableId same = build.hold(build.equal(size, build.length(right)));
  build.when(same, [&] {
    build.repeat(size, [&](Operand i) {
      build.copy(same, build.both(same, build.equal(build.get(left, i), build.get(right, i))));
    });
  });
  return same;
}

Operand values_equal(Lowering& l, const Value& left, const Value& right) {
  Operand same = 1;
  for (std::size_t i = 0; i < left.parts.size(); ++i) {
    const bool is_list = l.build.storage_of(left.parts[i]) == ir::Storage::list;
    same = l.build.both(same, is_list ? lists_equal(l.build, left.parts[i], right.parts[i])
                                      : l.build.equal(left.parts[i], right.parts[i]));
  }
  return same;
}

/// Two words that stand in the same order as the values.
std::pair<Operand, Operand> as_words(Lowering& l, const Value& left, const Value& right) {
  if (left.type.is(Is::fraction)) {
    return {fraction_step(l, Fraction::compare, left.word(), right.word()), 0};
  }
  return over_one_denominator(l, left, right);
}

}  // namespace

Value combine(Lowering& l, Op op, const Value& left, const Value& right) {
  if (op >= Op::equal && op <= Op::greater_equal) {
    return word_value(Is::truth, compare(l, op, left, right));
  }
  if (op == Op::range) {
    return range_list(l, left.type, left.word(), right.word());
  }
  if (left.type.is(Is::list)) {
    const Type type = *check::common_type(left.type, right.type);
    Value joined = hold(l, convert(l, left, type));
    append_all(l, joined, convert(l, right, type));
    return joined;
  }
  if (left.type.is(Is::choice) && right.type.is(Is::integer)) {
    return step_member(l, op, left, right.word());
  }
  if (left.type.is(Is::fraction) || right.type.is(Is::fraction)) {
    if (!left.type.is(Is::distance) && !right.type.is(Is::distance)) {
      return combine_fractions(l, op, left, right);
    }
    const auto narrow = [&](const Value& value) {
      return value.type.is(Is::fraction) ? convert(l, value, Is::ratio) : value;
    };
    return combine_ratios(l, op, narrow(left), narrow(right));
  }
  if (op == Op::divide || left.parts.size() == 2 || right.parts.size() == 2) {
    return combine_ratios(l, op, left, right);
  }
  const ir::Operator word_op = op == Op::add        ? ir::Operator::add
                               : op == Op::subtract ? ir::Operator::subtract
                               : op == Op::multiply ? ir::Operator::multiply
                                                    : ir::Operator::floor_modulo;
  return word_value(Is::integer, l.build.compute(word_op, left.word(), right.word()));
}

Operand compare(Lowering& l, Op op, const Value& left, const Value& right) {
  const Type type = left.type == right.type ? left.type : *check::common_type(left.type, right.type);
  const Value mine = convert(l, left, type);
  const Value theirs = convert(l, right, type);
  if (op == Op::equal || op == Op::not_equal) {
    const Operand same = values_equal(l, mine, theirs);
    return op == Op::equal ? same : l.build.invert(same);
  }
  auto [low, high] = as_words(l, mine, theirs);
  if (op == Op::greater || op == Op::greater_equal) {
    std::swap(low, high);
  }
  return l.build.compute(op == Op::less || op == Op::greater ? ir::Operator::less : ir::Operator::less_equal, low,
                         high);
}

std::pair<Operand, Operand> over_one_denominator(Lowering& l, const Value& left, const Value& right) {
  const Ratio mine = ratio_of(left);
  const Ratio theirs = ratio_of(right);
  return {l.build.multiply(mine.top, theirs.bottom), l.build.multiply(theirs.top, mine.bottom)};
}

Value round(Lowering& l, ast::Rounding rounding, const Value& number) {
  Builder& build = l.build;
  if (number.type.is(Is::fraction)) {
    const Value half{Is::ratio, {rounding == ast::Rounding::nearest ? 1 : 0, 2}};
    const Operand floor = fraction_step(l, Fraction::floor, combine(l, Op::add, number, half).word());
    const bool rounds_up = rounding == ast::Rounding::up;
    return word_value(Is::integer,
                      build.add(floor, rounds_up ? compare(l, Op::less, word_value(Is::integer, floor), number) : 0));
  }
  const auto [top, bottom] = ratio_of(number);
  if (rounding == ast::Rounding::up) {
    return word_value(Is::integer, divide_rounding_up(l, top, bottom));
  }
  Operand whole = build.divide(top, bottom);
  if (rounding == ast::Rounding::nearest) {
    const Operand rest = build.compute(ir::Operator::floor_modulo, top, bottom);
    whole = build.add(whole, build.compute(ir::Operator::less_equal, build.subtract(bottom, rest), rest));
  }
  return word_value(Is::integer, whole);
}

Operand divide_rounding_up(Lowering& l, Operand numerator, Operand denominator) {
  Builder& build = l.build;
  const Operand rest = build.compute(ir::Operator::floor_modulo, numerator, denominator);
  return build.add(build.divide(numerator, denominator), build.compute(ir::Operator::not_equal, rest, 0));
}

Operand fraction_step(Lowering& l, Fraction kind, Operand left, Operand right) {
  const ir::VariableId result = l.build.fresh();
  l.build.emit(ir::ComputeFraction{result, kind, left, right});
  l.lowered.needs_interpreter = true;
  return result;
}

}  // namespace drillbook::lower
