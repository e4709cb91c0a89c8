#include "compiler/optimise/facts.h"

namespace drillbook::optimiser {
namespace {

// How many definitions one assumption is followed back through.
constexpr int narrowings_per_assumption = 48;

Range sum(Range a, Range b) { return estimate(Operator::add, a, b).range; }
Range difference(Range a, Range b) { return estimate(Operator::subtract, a, b).range; }

/// Holds every word that a positive factor takes into `product`.
Range factors_of(Range product, Word factor) {
  const Range quotient = estimate(Operator::floor_divide, product, point(factor)).range;
  return {quotient.low + (product.low % factor != 0 ? 1 : 0), quotient.high};
}

}  // namespace

std::optional<Computed> opposite(const Computed& computed) {
  const auto& [op, left, right] = computed;
  switch (op) {
    case Operator::equal: return Computed{Operator::not_equal, left, right};
    case Operator::not_equal: return Computed{Operator::equal, left, right};
    case Operator::less: return Computed{Operator::less_equal, right, left};
    case Operator::less_equal: return Computed{Operator::less, right, left};
    default: return std::nullopt;
  }
}

void Facts::define(VariableId variable, const Value& value) {
  values_.resize(std::max(values_.size(), index(variable) - first_ + 1));
  (*this)[variable] = value;
  path.set(variable, value.range);
}

Range Facts::range(Operand operand, const Path& on) const {
  if (operand.is_literal()) {
    return point(operand.literal());
  }
  const auto narrowed = on[operand.variable()];
  const Value& value = (*this)[operand.variable()];
  const Range known = narrowed ? *narrowed : value.range;
  // Inside a second branch on one condition, what the first merged comes apart again.
  const auto* selected = std::get_if<Selected>(&value.definition);
  if (selected == nullptr || selected->condition.is_literal()) {
    return known;
  }
  const auto condition = on[selected->condition.variable()];
  if (!condition || (condition->contains(0) && !condition->is_point())) {
    return known;
  }
  const Operand chosen = condition->contains(0) ? selected->if_false : selected->if_true;
  const Range both = meet(known, chosen.is_literal() ? point(chosen.literal()) : (*this)[chosen.variable()].range);
  return both.is_empty() ? known : both;
}

std::vector<Range> Facts::defined_ranges() const {
  std::vector<Range> ranges(first_);
  for (const Value& value : values_) {
    ranges.push_back(value.range);
  }
  return ranges;
}

Range Facts::anywhere(Operand operand) const {
  return operand.is_literal() ? point(operand.literal()) : (*this)[operand.variable()].anywhere;
}

Operand Facts::settled(Operand word, const Path& on) const {
  const Range known = range(word, on);
  return known.is_point() ? Operand(known.low) : word;
}

std::pair<Operand, Wide> Facts::split_literal(Operand word) const {
  if (word.is_literal()) {
    return {0, word.literal()};
  }
  const auto* sum = definition<Computed>(word);
  if (sum != nullptr && sum->right.is_literal() && (sum->op == Operator::add || sum->op == Operator::subtract)) {
    return {sum->left, sum->op == Operator::add ? Wide{sum->right.literal()} : -Wide{sum->right.literal()}};
  }
  return {word, 0};
}

bool Facts::counts_below(Operand word, Operand bound) const {
  const auto [counter, ahead] = split_literal(word);
  const auto* counted = definition<Counted>(counter);
  if (counted == nullptr) {
    return false;
  }
  const auto [last, last_offset] = split_literal(counted->last);
  const auto [limit, limit_offset] = split_literal(bound);
  return last == limit && last_offset + ahead < limit_offset;
}

bool Facts::is_cancelling(const Computed& computed) const {
  const auto* divisor = computed.op == Operator::floor_divide ? definition<Computed>(computed.right) : nullptr;
  return divisor != nullptr && divisor->op == Operator::gcd &&
         (divisor->left == computed.left || divisor->right == computed.left);
}

Drift Facts::drift(Operand word) const {
  Drift total{word};
  while (total.base.is_variable()) {
    const auto& next = (*this)[total.base.variable()].drift;
    if (!next) {
      break;
    }
    const Estimate amount = estimate(Operator::add, total.amount, next->amount);
    if (!amount.is_safe) {
      break;
    }
    total = {next->base, amount.range};
  }
  return total;
}

std::optional<Drift> Facts::common_drift(const std::vector<Operand>& words) const {
  Drift common = drift(words.front());
  for (const Operand word : words) {
    const Drift other = drift(word);
    if (other.base != common.base || other.base.is_literal()) {
      return std::nullopt;
    }
    common.amount = hull(common.amount, other.amount);
  }
  return common;
}

bool Facts::assume(Operand condition, bool holds) {
  narrowings_left_ = narrowings_per_assumption;
  return narrow_truth(condition, holds);
}

bool Facts::assume_within(Operand word, Range range) {
  narrowings_left_ = narrowings_per_assumption;
  return narrow(word, range);
}

bool Facts::narrow_truth(Operand condition, bool holds) {
  return narrow(condition, holds ? without(range(condition), 0) : point(0));
}

bool Facts::narrow(Operand word, Range range) {
  const Range before = this->range(word);
  const Range after = meet(before, range);
  if (after.is_empty() || after == before) {
    return !after.is_empty();
  }
  if (is_available(word)) {
    path.set(word.variable(), after);
  }
  if (--narrowings_left_ < 0) {
    return true;
  }
  if (const auto* computed = definition<Computed>(word)) {
    return narrow_operands(*computed, after);
  }
  const auto* selected = definition<Selected>(word);
  return selected == nullptr || narrow_operands(*selected, after);
}

bool Facts::narrow_operands(const Selected& selected, Range result) {
  if (meet(range(selected.if_false), result).is_empty()) {
    return narrow_truth(selected.condition, true) && narrow(selected.if_true, result);
  }
  if (meet(range(selected.if_true), result).is_empty()) {
    return narrow_truth(selected.condition, false) && narrow(selected.if_false, result);
  }
  return true;
}

bool Facts::narrow_operands(const Computed& computed, Range result) {
  const auto& [op, left, right] = computed;
  const Range a = range(left);
  const Range b = range(right);
  const bool by_positive_literal = b.is_point() && b.low > 0;
  switch (op) {
    case Operator::add: return narrow(left, difference(result, b)) && narrow(right, difference(result, a));
    case Operator::subtract: return narrow(left, sum(result, b)) && narrow(right, difference(a, result));
    case Operator::multiply: return !by_positive_literal || narrow(left, factors_of(result, b.low));
    case Operator::floor_divide:
      return !by_positive_literal ||
             narrow(left, clamped(Wide{result.low} * b.low, (Wide{result.high} + 1) * b.low - 1));
    case Operator::both:
    case Operator::minimum:
      return narrow(left, b.low > result.high ? result : at_least(result.low)) &&
             narrow(right, a.low > result.high ? result : at_least(result.low));
    case Operator::either:
    case Operator::maximum:
      return narrow(left, b.high < result.low ? result : at_most(result.high)) &&
             narrow(right, a.high < result.low ? result : at_most(result.high));
    case Operator::floor_modulo:
    case Operator::gcd: return true;
    default: return narrow_comparison(result.low == 0 ? *opposite(computed) : computed);
  }
}

bool Facts::narrow_comparison(const Computed& comparison) {
  const auto& [op, left, right] = comparison;
  const Range a = range(left);
  const Range b = range(right);
  if (op == Operator::equal) {
    return narrow(left, b) && narrow(right, a);
  }
  if (op == Operator::not_equal) {
    return (!b.is_point() || narrow(left, without(a, b.low))) && (!a.is_point() || narrow(right, without(b, a.low)));
  }
  const Wide gap = op == Operator::less ? 1 : 0;
  return narrow(left, clamped(smallest_word, b.high - gap)) && narrow(right, clamped(a.low + gap, largest_word));
}

}  // namespace drillbook::optimiser
