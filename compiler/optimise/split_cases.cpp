#include "compiler/optimise/split_cases.h"

namespace drillbook::optimiser {
namespace {

constexpr std::size_t most_terms = 24;
constexpr int deepest_term = 5;
constexpr Wide most_cases = 64;

/// A computation and the definitions behind it, each after its operands.
class Formula {
 public:
  Formula(const Facts& facts, const Computed& computed) : facts_(facts) {
    const std::size_t left = add(computed.left, 1);
    const std::size_t right = add(computed.right, 1);
    terms_.push_back({0, any_word, computed.op, left, right});
    Wide cases = 1;
    for (auto term = terms_.rbegin(); term != terms_.rend(); ++term) {
      const Wide values = Wide{term->range.high} - term->range.low + 1;
      term->is_split = term->uses > 1 && values > 1 && cases * values <= most_cases;
      cases *= term->is_split ? values : 1;
    }
    has_cases_ = cases > 1;
  }

  Range evaluate(std::size_t& work) {
    ranges_.resize(terms_.size());
    return has_cases_ ? evaluate_from(0, work) : any_word;
  }

 private:
  struct Term {
    Operand word;
    Range range;
    std::optional<Operator> op;
    std::size_t left = 0;
    std::size_t right = 0;
    int uses = 1;
    bool is_split = false;
  };

  std::size_t add(Operand word, int depth) {
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (terms_[i].word == word) {
        ++terms_[i].uses;
        return i;
      }
    }
    Term term{word, facts_.range(word)};
    const auto* computed = facts_.definition<Computed>(word);
    if (computed != nullptr && depth <= deepest_term && terms_.size() < most_terms) {
      term.op = computed->op;
      term.left = add(computed->left, depth + 1);
      term.right = add(computed->right, depth + 1);
    }
    terms_.push_back(term);
    return terms_.size() - 1;
  }

  Range evaluate_from(std::size_t first, std::size_t& work) {
    for (std::size_t i = first; i < terms_.size(); ++i, ++work) {
      const Term& term = terms_[i];
      const Range range =
          meet(term.range, term.op ? estimate(*term.op, ranges_[term.left], ranges_[term.right]).range : any_word);
      if (range.is_empty()) {
        return no_word;
      }
      ranges_[i] = range;
      if (term.is_split) {
        Range all = no_word;
        for (Wide value = range.low; value <= range.high; ++value) {
          ranges_[i] = clamped(value, value);
          all = hull(all, evaluate_from(i + 1, work));
        }
        return all;
      }
    }
    return ranges_.back();
  }

  const Facts& facts_;
  std::vector<Term> terms_;
  std::vector<Range> ranges_;  // In the case at hand.
  bool has_cases_ = false;
};

}  // namespace

Range range_by_cases(const Facts& facts, const Computed& computed, std::size_t& work) {
  const Range range = Formula(facts, computed).evaluate(work);
  return range.is_empty() ? any_word : range;
}

}  // namespace drillbook::optimiser
