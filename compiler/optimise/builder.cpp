#include "compiler/optimise/builder.h"

#include "compiler/optimise/split_cases.h"

namespace drillbook::optimiser {
namespace {

// In terms evaluated, for one whole program.
constexpr std::size_t most_case_work = 2'000'000;

bool commutes(Operator op) {
  return op != Operator::subtract && !divides(op) && op != Operator::less && op != Operator::less_equal;
}

/// A literal goes on the right, and otherwise the later variable does.
Computed in_order(const Computed& computed) {
  const auto& [op, left, right] = computed;
  const bool is_backwards = right.is_variable() && (left.is_literal() || right.variable() < left.variable());
  return commutes(op) && is_backwards ? Computed{op, right, left} : computed;
}

}  // namespace

std::size_t mix(std::size_t seed, Operand operand) {
  constexpr std::size_t odd_multiplier = 0x9e3779b97f4a7c15;
  return (seed * odd_multiplier) ^ (static_cast<std::size_t>(operand.literal()) * 2 + (operand.is_variable() ? 1 : 0));
}

std::size_t Builder::Hash::operator()(const Computed& computed) const {
  return mix(mix(index(computed.op), computed.left), computed.right);
}

std::size_t Builder::Hash::operator()(const Selected& selected) const {
  return mix(mix(mix(0, selected.condition), selected.if_true), selected.if_false);
}

VariableId Builder::fresh(Storage storage, Value value) {
  const VariableId variable = program.add_variable(storage);
  value.era = era_;
  facts.define(variable, value);
  return variable;
}

/// The result of the same computation earlier on this path, or of its opposite where that is settled.
std::optional<Operand> Builder::find(const Computed& computed, Range range) {
  if (const auto same = computed_.find(computed); same != computed_.end() && facts.is_available(same->second)) {
    facts.assume_within(same->second, range);
    return facts.settled(same->second);
  }
  if (const auto reverse = opposite(computed)) {
    const auto other = computed_.find(*reverse);
    if (other != computed_.end() && facts.is_available(other->second) && facts.range(other->second).is_point()) {
      return 1 - facts.range(other->second).low;
    }
  }
  return std::nullopt;
}

std::optional<Drift> Builder::drift_of(const Computed& computed) const {
  if (computed.op != Operator::add && computed.op != Operator::subtract) {
    return std::nullopt;
  }
  const auto rank = [&](const Drift& drift) {
    return drift.base.is_literal() ? 0 : facts[drift.base.variable()].is_carried ? 2 : 1;
  };
  Drift from = facts.drift(computed.left);
  Operand by = computed.right;
  if (const Drift other = facts.drift(by); computed.op == Operator::add && rank(other) > rank(from)) {
    from = other;
    by = computed.left;
  }
  const Estimate amount = estimate(computed.op, from.amount, facts.range(by));
  return from.base.is_variable() && amount.is_safe ? std::optional(Drift{from.base, amount.range}) : std::nullopt;
}

Estimate Builder::estimate_here(const Computed& computed) {
  const auto& [op, left, right] = computed;
  Estimate here = estimate(op, facts.range(left), facts.range(right));
  if (op == Operator::subtract && left.is_variable() && right.is_variable() && here.is_safe &&
      case_work_ < most_case_work) {
    here.range = meet(here.range, range_by_cases(facts, computed, case_work_));
  }
  // This keeps a ratio's denominator positive when it is cut down.
  if (facts.is_cancelling(computed) && facts.range(left).low > 0 && here.range.high > 0) {
    here.range.low = std::max<Word>(here.range.low, 1);
  }
  return here;
}

Operand Builder::compute(Operator op, Operand left, Operand right, bool checked) {
  const Computed written{op, facts.settled(left), facts.settled(right)};
  const Computed computed = in_order(written);
  const Estimate here = estimate_here(computed);
  checked = checked && !here.is_safe && op != Operator::both && op != Operator::either;
  if (!checked) {
    if (here.range.is_point()) {
      return here.range.low;
    }
    if (const auto simpler = simplify(*this, computed)) {
      return *simpler;
    }
  }
  if (const auto earlier = find(computed, here.range)) {
    return *earlier;
  }
  const Estimate early = estimate(op, facts.anywhere(computed.left), facts.anywhere(computed.right));
  const VariableId to = fresh(Storage::word, {here.range, early.range, computed, drift_of(written)});
  emit(Compute{to, op, computed.left, computed.right, checked}, early.is_safe && !checked);
  computed_[computed] = to;
  return to;
}

Operand Builder::select(Operand condition, Operand if_true, Operand if_false) {
  const Selected selected{condition, facts.settled(if_true), facts.settled(if_false)};
  if (const auto simpler = simplify(*this, selected)) {
    return *simpler;
  }
  if (const auto same = selected_.find(selected); same != selected_.end() && facts.is_available(same->second)) {
    return facts.settled(same->second);
  }
  const VariableId to = fresh(Storage::word, {hull(facts.range(if_true), facts.range(if_false)),
                                              hull(facts.anywhere(selected.if_true), facts.anywhere(selected.if_false)),
                                              selected, facts.common_drift({if_true, if_false})});
  emit(Select{to, condition, selected.if_true, selected.if_false});
  selected_[selected] = to;
  return to;
}

}  // namespace drillbook::optimiser
