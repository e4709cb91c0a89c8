// Arithmetic on diagrams: an operator is applied to each answer to the earliest question that its operands ask.
#include <algorithm>
#include <utility>

#include "runtime/dice/cost.h"
#include "runtime/exact/diagrams.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::exact {
namespace {

using ir::Operator;
using ir::Word;

constexpr Word selecting = -1;  // In place of an operator.

Word applied(Operator op, Word left, Word right) {
  const std::optional<Word> result = ir::apply(op, left, right);
  if (!result) {
    throw Abandoned{};
  }
  return *result;
}

Word within_bounds(Word word) {
  if (ir::magnitude(word) > Diagrams::largest) {
    throw Abandoned{};
  }
  return word;
}

Word packed_nodes(Term first, Term second, Term third = {}) {
  return Word{first.node} << 42 | Word{second.node} << 21 | third.node;
}

Term shifted(Term term, Word offset) { return {term.offset + offset, term.node}; }

constexpr bool compares(Operator op) { return op == Operator::equal || op == Operator::less; }
constexpr bool picks(Operator op) { return op == Operator::minimum || op == Operator::maximum; }

}  // namespace

template <class Work, class... Terms>
[[gnu::noinline]] Term Diagrams::split(const Memo<Term>::Key& key, const Work& work, Terms... terms) {
  if (const Term* known = parts_.find(key)) {
    return *known;
  }
  const Level level = std::min({question(terms).level...});
  const std::uint32_t last = std::max({(question(terms).level == level ? question(terms).last_count : 0)...});
  const std::size_t first_pending = expect_answers(last + 1);
  for (std::uint32_t count = 0; count <= last; ++count) {
    const Term answer = work(given(terms, level, count)...);
    pending_[first_pending + count] = answer;
  }
  return parts_.add(key, ask(level, first_pending));
}

/// The result, if the operands' ranges settle it.
template <Operator op>
[[gnu::always_inline]] inline std::optional<Term> Diagrams::obvious(Term left, Term right) const {
  if constexpr (compares(op) || picks(op)) {
    if (left.node == right.node) {
      return Term{applied(op, left.offset, right.offset), picks(op) ? left.node : 0};
    }
    const bool is_below = picks(op) ? high(left) <= low(right) : high(left) < low(right);
    if (is_below || (op == Operator::equal ? high(right) < low(left) : high(right) <= low(left))) {
      if (picks(op)) {
        return is_below == (op == Operator::minimum) ? left : right;
      }
      return Term{op == Operator::less && is_below ? 1 : 0};
    }
  } else if constexpr (op == Operator::add) {
    if (left.is_constant() || right.is_constant()) {
      return Term{left.offset + right.offset, left.node | right.node};
    }
  } else if constexpr (op == Operator::subtract) {
    if (right.is_constant() || left.node == right.node) {
      return Term{left.offset - right.offset, left.node - right.node};
    }
  } else if (left.is_constant() && right.is_constant()) {
    return Term{within_bounds(applied(op, left.offset, right.offset))};
  } else if (op == Operator::multiply && (left == Term{} || right == Term{})) {
    return Term{};
  } else if (op == Operator::multiply && right == Term{1}) {
    return left;
  }
  return std::nullopt;
}

template <Operator op>
[[gnu::always_inline]] inline Term Diagrams::combined(Term left, Term right) {
  if (const std::optional<Term> result = obvious<op>(left, right)) {
    return *result;
  }
  // Operands that differ only by offsets that make no difference share their work.
  Word offset = 0;
  if constexpr (op == Operator::add || op == Operator::subtract) {
    offset = applied(op, std::exchange(left.offset, 0), std::exchange(right.offset, 0));
  } else if constexpr (compares(op) || picks(op)) {
    offset = picks(op) ? left.offset : 0;
    right.offset -= std::exchange(left.offset, 0);
  } else if (op == Operator::multiply && right.is_constant()) {
    offset = within_bounds(applied(op, std::exchange(left.offset, 0), right.offset));
  }
  const auto work = [this](Term first, Term second) { return combined<op>(first, second); };
  return shifted(split({packed_nodes(left, right), left.offset, right.offset}, work, left, right), offset);
}

Term Diagrams::combined(Operator op, Term left, Term right) {
  switch (op) {
    case Operator::add: return combined<Operator::add>(left, right);
    case Operator::subtract: return combined<Operator::subtract>(left, right);
    case Operator::multiply:
      return left.is_constant() ? combined<Operator::multiply>(right, left) : combined<Operator::multiply>(left, right);
    case Operator::floor_divide: return combined<Operator::floor_divide>(left, right);
    case Operator::floor_modulo: return combined<Operator::floor_modulo>(left, right);
    case Operator::gcd: return combined<Operator::gcd>(left, right);
    case Operator::both:
    case Operator::minimum: return combined<Operator::minimum>(left, right);
    case Operator::either:
    case Operator::maximum: return combined<Operator::maximum>(left, right);
    case Operator::equal: return combined<Operator::equal>(left, right);
    case Operator::less: return combined<Operator::less>(left, right);
    case Operator::less_equal: return combined<Operator::less>(left, shifted(right, 1));
    case Operator::not_equal: break;
  }
  return select(combined<Operator::equal>(left, right), {0}, {1});
}

Term Diagrams::selected(Term condition, Term if_true, Term if_false) {
  if (condition == Term{}) {
    return if_false;
  }
  if (low(condition) > 0 || high(condition) < 0 || if_true == if_false) {
    return if_true;
  }
  const Word offset = std::exchange(if_false.offset, 0);
  if_true.offset -= offset;
  if (if_true == Term{1} && if_false.is_constant() && low(condition) == 0 && high(condition) == 1) {
    return shifted(condition, offset);
  }
  const auto work = [this](Term test, Term first, Term second) { return selected(test, first, second); };
  const Memo<Term>::Key key{packed_nodes(condition, if_true, if_false), condition.offset, if_true.offset};
  return shifted(split(key, work, condition, if_true, if_false), offset);
}

/// Rules often work the same thing out twice.
template <class Work>
Term Diagrams::remembered(Word operation, const std::array<Term, 3>& operands, const Work& work) {
  spend(dice::tree_node_work);
  const auto [entry, is_new] = results_.try_emplace({operation, operands});
  if (is_new) {
    memory_.add(dice::tree_node_bytes + sizeof(*entry));
    for (const Term operand : operands) {
      within_bounds(operand.offset);
    }
    parts_.clear();
    entry->second = work();
    within_bounds(entry->second.offset);
  }
  return entry->second;
}

Term Diagrams::combine(Operator op, Term left, Term right) {
  if (left.is_constant() && right.is_constant()) {
    return {applied(op, left.offset, right.offset)};
  }
  if (op == Operator::less || op == Operator::less_equal) {
    // A range that is open at one end has the largest or smallest word there.
    if (high(left) < low(right) || low(left) > high(right)) {
      return {high(left) < low(right) ? 1 : 0};
    }
  }
  return remembered(static_cast<Word>(op), {left, right}, [&] { return combined(op, left, right); });
}

Term Diagrams::select(Term condition, Term if_true, Term if_false) {
  if (condition.is_constant() || if_true == if_false) {
    return condition.offset != 0 ? if_true : if_false;
  }
  if (if_true == Term{1} && if_false == Term{} && low(condition) == 0 && high(condition) == 1) {
    return condition;
  }
  return remembered(selecting, {condition, if_true, if_false}, [&] { return selected(condition, if_true, if_false); });
}

}  // namespace drillbook::exact
