// The identities that the builder knows. A commuting operator has any literal on its right.
#include "compiler/optimise/builder.h"

namespace drillbook::optimiser {
namespace {

using Simpler = std::optional<Operand>;

Simpler when(bool applies, Operand result) { return applies ? Simpler(result) : std::nullopt; }

bool is_truth_value(const Builder& builder, Operand word) { return truth_values.contains(builder.facts.range(word)); }

Simpler of_equal_operands(const Computed& computed) {
  switch (computed.op) {
    case Operator::subtract:
    case Operator::floor_modulo:
    case Operator::not_equal:
    case Operator::less: return 0;
    case Operator::floor_divide:
    case Operator::equal:
    case Operator::less_equal: return 1;
    case Operator::minimum:
    case Operator::maximum:
    case Operator::both:
    case Operator::either: return computed.left;
    default: return std::nullopt;
  }
}

/// An operator applied to a literal and a choice between literals is another such choice.
Simpler through_choice(Builder& builder, const Computed& computed) {
  const bool on_left = computed.right.is_literal();
  const Operand other = on_left ? computed.right : computed.left;
  const auto* choice = builder.facts.definition<Selected>(on_left ? computed.left : computed.right);
  if (choice == nullptr || other.is_variable() || choice->if_true.is_variable() || choice->if_false.is_variable() ||
      !is_truth_value(builder, choice->condition)) {
    return std::nullopt;
  }
  const auto result = [&](Operand arm) {
    return on_left ? apply(computed.op, arm.literal(), other.literal())
                   : apply(computed.op, other.literal(), arm.literal());
  };
  const auto if_true = result(choice->if_true);
  const auto if_false = result(choice->if_false);
  return if_true && if_false ? Simpler(builder.select(choice->condition, *if_true, *if_false)) : std::nullopt;
}

/// Gathers the literals of a run of additions and subtractions.
Simpler of_offset(Builder& builder, const Computed& computed) {
  if (computed.right == Operand(0)) {
    return computed.left;
  }
  const auto* inner = builder.facts.definition<Computed>(computed.left);
  if (inner == nullptr || computed.right.is_variable()) {
    return std::nullopt;
  }
  if (inner->op == Operator::subtract && inner->left.is_literal()) {
    const auto start = apply(computed.op, inner->left.literal(), computed.right.literal());
    return start ? Simpler(builder.compute(Operator::subtract, *start, inner->right)) : std::nullopt;
  }
  if ((inner->op != Operator::add && inner->op != Operator::subtract) || inner->right.is_variable()) {
    return std::nullopt;
  }
  const auto first = apply(inner->op, 0, inner->right.literal());
  const auto offset = first ? apply(computed.op, *first, computed.right.literal()) : std::nullopt;
  return offset ? Simpler(builder.compute(Operator::add, inner->left, *offset)) : std::nullopt;
}

/// What `word` is the exact quotient of, if it is one side of a ratio that was cut down by a common divisor.
const Computed* reduced_side(const Builder& builder, Operand word) {
  const auto* quotient = builder.recent<Computed>(word);
  return quotient != nullptr && builder.facts.is_cancelling(*quotient) ? quotient : nullptr;
}

/// The product on the left, if its literal factor is a multiple of the positive literal on the right.
const Computed* exact_multiple(const Builder& builder, const Computed& computed) {
  const auto* product = builder.facts.definition<Computed>(computed.left);
  const bool is_multiple = product != nullptr && product->op == Operator::multiply && product->right.is_literal() &&
                           computed.right.is_literal() && computed.right.literal() > 0 &&
                           product->right.literal() % computed.right.literal() == 0;
  return is_multiple ? product : nullptr;
}

/// An operator on the two sides of a ratio, as it would be had they not been cut down.
std::optional<Computed> unreduced(const Builder& builder, const Computed& computed) {
  const Computed* top = reduced_side(builder, computed.left);
  const Computed* bottom = reduced_side(builder, computed.right);
  const bool is_ratio = top != nullptr && bottom != nullptr && top->right == bottom->right;
  return is_ratio ? std::optional(Computed{computed.op, top->left, bottom->left}) : std::nullopt;
}

/// A ratio is compared by multiplying its sides, and comes out the same whether or not they were cut down.
Simpler of_ratio_comparison(Builder& builder, const Computed& computed) {
  const auto factors = [&](Operand word) {
    const auto* product = builder.recent<Computed>(word);
    const bool is_scaled = product != nullptr && product->op == Operator::multiply && product->right.is_literal();
    return is_scaled ? std::pair(product->left, product->right) : std::pair(word, Operand(1));
  };
  const auto [left, left_scale] = factors(computed.left);
  const auto [right, right_scale] = factors(computed.right);
  const auto sides = unreduced(builder, {computed.op, left, right});
  const auto can_scale = [&](Operand side, Operand scale) {
    return estimate(Operator::multiply, builder.facts.range(side), point(scale.literal())).is_safe;
  };
  if (!sides || !can_scale(sides->left, left_scale) || !can_scale(sides->right, right_scale)) {
    return std::nullopt;
  }
  const Operand scaled = builder.compute(Operator::multiply, sides->left, left_scale);
  return builder.compute(computed.op, scaled, builder.compute(Operator::multiply, sides->right, right_scale));
}

Simpler of_quotient(Builder& builder, const Computed& computed) {
  if (computed.right == Operand(1)) {
    return computed.left;
  }
  if (const auto sides = unreduced(builder, computed)) {
    return builder.compute(Operator::floor_divide, sides->left, sides->right);
  }
  if (const Computed* product = exact_multiple(builder, computed)) {
    return builder.compute(Operator::multiply, product->left, product->right.literal() / computed.right.literal());
  }
  return std::nullopt;
}

Simpler of_equality(Builder& builder, const Computed& computed) {
  const auto* rest = builder.recent<Computed>(computed.left);
  if (rest != nullptr && rest->op == Operator::floor_modulo && computed.right == Operand(0)) {
    if (const auto sides = unreduced(builder, *rest)) {
      return builder.compute(computed.op, builder.compute(rest->op, sides->left, sides->right), 0);
    }
  }
  if (computed.right.is_variable() || !is_truth_value(builder, computed.left)) {
    return of_ratio_comparison(builder, computed);
  }
  if ((computed.op == Operator::equal) == (computed.right == Operand(1))) {
    return computed.left;
  }
  if (const auto* inner = builder.recent<Computed>(computed.left)) {
    if (const auto reverse = opposite(*inner)) {
      return builder.compute(reverse->op, reverse->left, reverse->right);
    }
  }
  return computed.op == Operator::equal ? std::nullopt : Simpler(builder.negate(computed.left));
}

/// An order between a truth value and a literal, which its range has not settled, is the value or its negation.
Simpler of_order(Builder& builder, const Computed& computed) {
  if (computed.left.is_literal() && is_truth_value(builder, computed.right)) {
    return computed.right;
  }
  if (computed.right.is_literal() && is_truth_value(builder, computed.left)) {
    return builder.negate(computed.left);
  }
  return of_ratio_comparison(builder, computed);
}

/// A choice between the two words that its condition compares.
Simpler of_compared(Builder& builder, const Selected& selected) {
  const auto* test = builder.facts.definition<Computed>(selected.condition);
  if (test == nullptr || !opposite(*test)) {
    return std::nullopt;
  }
  const bool takes_left = test->left == selected.if_true && test->right == selected.if_false;
  if (!takes_left && (test->left != selected.if_false || test->right != selected.if_true)) {
    return std::nullopt;
  }
  if (test->op == Operator::equal || test->op == Operator::not_equal) {
    return test->op == Operator::equal ? selected.if_false : selected.if_true;
  }
  return builder.compute(takes_left ? Operator::minimum : Operator::maximum, test->left, test->right);
}

Simpler of_truth_values(Builder& builder, const Selected& selected) {
  const auto& [condition, if_true, if_false] = selected;
  if (if_false == Operand(0) || if_false == condition) {
    return builder.compute(Operator::both, condition, if_true);
  }
  if (if_true == Operand(1) || if_true == condition) {
    return builder.compute(Operator::either, condition, if_false);
  }
  if (if_true == Operand(0)) {
    return builder.compute(Operator::both, builder.negate(condition), if_false);
  }
  if (if_false == Operand(1)) {
    return builder.compute(Operator::either, builder.negate(condition), if_true);
  }
  return std::nullopt;
}

}  // namespace

Simpler simplify(Builder& builder, const Computed& computed) {
  const auto& [op, left, right] = computed;
  if (left == right) {
    return of_equal_operands(computed);
  }
  if (const auto choice = through_choice(builder, computed)) {
    return choice;
  }
  const Range a = builder.facts.range(left);
  const Range b = builder.facts.range(right);
  switch (op) {
    case Operator::add:
    case Operator::subtract: return of_offset(builder, computed);
    case Operator::multiply: return when(right == Operand(1), left);
    case Operator::floor_divide: return of_quotient(builder, computed);
    case Operator::floor_modulo:
      return exact_multiple(builder, computed) != nullptr ? 0 : when(a.low >= 0 && a.high < b.low, left);
    case Operator::gcd:
      return exact_multiple(builder, computed) != nullptr ? right : when(right == Operand(0) && a.low >= 0, left);
    case Operator::both:
    case Operator::minimum: return a.high <= b.low ? left : when(b.high <= a.low, right);
    case Operator::either:
    case Operator::maximum: return a.low >= b.high ? left : when(b.low >= a.high, right);
    case Operator::equal:
    case Operator::not_equal: return of_equality(builder, computed);
    case Operator::less:
    case Operator::less_equal: return of_order(builder, computed);
  }
  return std::nullopt;
}

Simpler simplify(Builder& builder, const Selected& selected) {
  const auto& [condition, if_true, if_false] = selected;
  const Range truth = builder.facts.range(condition);
  if (!truth.contains(0) || truth.is_point() || if_true == if_false) {
    return truth.contains(0) ? if_false : if_true;
  }
  if (const auto* test = builder.facts.definition<Computed>(condition);
      test != nullptr && test->op == Operator::equal && test->right == Operand(0) &&
      is_truth_value(builder, test->left)) {
    return builder.select(test->left, if_false, if_true);
  }
  // An If's arms may hold values that were computed only inside them.
  if (const auto* inner = builder.recent<Selected>(if_true);
      inner != nullptr && inner->condition == condition && builder.facts.is_available(inner->if_true)) {
    return builder.select(condition, inner->if_true, if_false);
  }
  if (const auto* inner = builder.recent<Selected>(if_false);
      inner != nullptr && inner->condition == condition && builder.facts.is_available(inner->if_false)) {
    return builder.select(condition, if_true, inner->if_false);
  }
  if (truth_values.contains(truth) && is_truth_value(builder, if_true) && is_truth_value(builder, if_false)) {
    return of_truth_values(builder, selected);
  }
  return of_compared(builder, selected);
}

}  // namespace drillbook::optimiser
