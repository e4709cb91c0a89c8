// Generating functions: a weight for each of some whole numbers. Adding two series joins alternatives, and
// multiplying them adds up independent rolls.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/ir/run.h"

namespace drillbook::dice {

template <class Number>
inline constexpr bool is_exact = std::is_same_v<Number, mpq_class>;

/// The weights share one scale. For fractions it is their denominator, so that nothing is reduced until the end. For
/// doubles it is a power of two, so that a huge binomial coefficient and a tiny chance can still meet.
template <class Number>
struct Series {
  using Weight = std::conditional_t<is_exact<Number>, mpz_class, double>;
  using Scale = std::conditional_t<is_exact<Number>, mpz_class, std::int64_t>;

  Words keys;  // Ascending. A key is here if it is possible, even if its weight has underflowed.
  std::vector<Weight> weights;
  Scale scale = is_exact<Number> ? 1 : 0;

  std::size_t size() const { return keys.size(); }
  bool empty() const { return keys.empty(); }

  /// Certainly `key`.
  static Series certain(ir::Word key) { return {{key}, {Weight(1)}}; }

  /// The part whose keys pass a test.
  template <class Test>
  Series where(Test passes) const {
    Series part{{}, {}, scale};
    for (std::size_t i = 0; i < size(); ++i) {
      if (passes(keys[i])) {
        part.keys.push_back(keys[i]);
        part.weights.push_back(weights[i]);
      }
    }
    return part;
  }

  /// The weight of the term at `position`, moved to `key`.
  Series term(std::size_t position, ir::Word key) const { return {{key}, {weights[position]}, scale}; }
};

/// Arithmetic on series, paid for from a budget. It never subtracts doubles, so each weight keeps its accuracy.
template <class Number>
class Algebra {
 public:
  using Terms = Series<Number>;

  explicit Algebra(Budget& budget) : budget_(budget) {}

  /// Ascending `keys`, with chances in proportion to `counts`.
  Terms proportional(Words keys, const Words& counts);

  Terms sum(Terms left, Terms right);
  Terms product(const Terms& left, const Terms& right);
  /// Quicker where `right` has one term, since `left` can then be changed in place.
  Terms product(Terms&& left, const Terms& right);

  Terms power(const Terms& base, ir::Word exponent);

  /// For stepping from one binomial coefficient to the next: the weights must stay whole.
  Terms times(Terms series, ir::Word numerator, ir::Word denominator);

  /// Moves each term to the matching one of `keys`, which may repeat and be in any order.
  Terms rekeyed(const Terms& series, const Words& keys);

  /// The whole weight, at key 0.
  Terms mass(const Terms& series) { return rekeyed(series, Words(series.size())); }

  /// The sum of a random number of independent copies of `each`.
  Terms compose(const Terms& count, const Terms& each);

  std::vector<Number> probabilities(const Terms& series);
  double bytes(const Terms& series) const;
  Budget& budget() { return budget_; }

 private:
  Budget& budget_;
};

}  // namespace drillbook::dice
