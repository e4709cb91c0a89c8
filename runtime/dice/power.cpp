// Powers of a series: the total of many like dice. The base is first reduced, so that its keys start at 0 and have no
// common factor.
#include <algorithm>
#include <numeric>

#include "runtime/dice/cost.h"
#include "runtime/dice/series.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::dice {
namespace {

using ir::Word;
using Doubles = Series<double>;
using Fractions = Series<mpq_class>;

/// J. C. P. Miller's recurrence, which costs a pass over the base for each term. It subtracts, so it is not for
/// doubles.
Fractions dense_power(const Fractions& base, Word exponent, Budget& budget) {
  const double terms = static_cast<double>(exponent) * static_cast<double>(base.keys.back()) + 1;
  const double length =
      static_cast<double>(mpz_sizeinbase(base.scale.get_mpz_t(), 2)) * static_cast<double>(exponent) / 64 + 1;
  budget.require_room(terms * (sizeof(Word) + integer_bytes(length)));
  budget.spend(terms * static_cast<double>(base.size() + 2) * (4 + multiplication_work(length, limbs(base.scale))));

  std::vector<mpz_class> weights(static_cast<std::size_t>(terms));
  mpz_pow_ui(weights[0].get_mpz_t(), base.weights[0].get_mpz_t(), exponent);
  mpz_class factor;
  for (Word key = 1; key < std::ssize(weights); ++key) {
    for (std::size_t i = 1; i < base.size() && base.keys[i] <= key; ++i) {
      factor = base.weights[i] * ((exponent + 1) * base.keys[i] - key);
      mpz_addmul(weights[key].get_mpz_t(), factor.get_mpz_t(), weights[key - base.keys[i]].get_mpz_t());
    }
    factor = base.weights[0] * key;
    mpz_divexact(weights[key].get_mpz_t(), weights[key].get_mpz_t(), factor.get_mpz_t());
  }
  Fractions result;
  for (Word key = 0; key < std::ssize(weights); ++key) {
    if (weights[key] != 0) {
      result.keys.push_back(key);
      result.weights.push_back(std::move(weights[key]));
    }
  }
  mpz_pow_ui(result.scale.get_mpz_t(), base.scale.get_mpz_t(), exponent);
  return result;
}

/// The binomial distribution, outwards from its mode so that nothing overflows. It is left to be scaled to its mass.
Doubles binomial(double miss, double hit, Word trials, Budget& budget) {
  budget.require_room(static_cast<double>(trials) * (sizeof(Word) + sizeof(double)));
  budget.spend(4 * static_cast<double>(trials));
  Doubles row{Words(trials + 1), std::vector<double>(trials + 1)};
  std::iota(row.keys.begin(), row.keys.end(), 0);
  const Word mode = std::min(trials, static_cast<Word>(static_cast<double>(trials + 1) * (hit / (hit + miss))));
  // Stopping before the subnormals also keeps the smallest of them from rounding up to itself for ever.
  const auto is_normal = [&](Word hits) { return row.weights[hits] > 0x1p-1022; };
  row.weights[mode] = 1;
  for (Word k = mode; k < trials && is_normal(k); ++k) {
    row.weights[k + 1] = row.weights[k] * (static_cast<double>(trials - k) * hit / (static_cast<double>(k + 1) * miss));
  }
  for (Word k = mode; k > 0 && is_normal(k); --k) {
    row.weights[k - 1] = row.weights[k] * (static_cast<double>(k) * miss / (static_cast<double>(trials - k + 1) * hit));
  }
  return row;
}

template <class Number>
Series<Number> power_by_squaring(Algebra<Number>& algebra, const Series<Number>& base, Word exponent) {
  if (exponent == 1) {
    return base;
  }
  const Series<Number> half = power_by_squaring(algebra, base, exponent / 2);
  Series<Number> square = algebra.product(half, half);
  return exponent % 2 == 0 ? square : algebra.product(square, base);
}

/// Squaring is no use for several totals at once, whose number of outcomes grows faster than the number of dice.
template <class Number>
Series<Number> power_die_by_die(Algebra<Number>& algebra, const Series<Number>& base, Word exponent) {
  algebra.budget().require_work(static_cast<double>(exponent) * static_cast<double>(exponent));
  Series<Number> result = base;
  for (Word i = 1; i < exponent; ++i) {
    result = algebra.product(result, base);
  }
  return result;
}

Fractions reduced_power(Algebra<mpq_class>& algebra, const Fractions& base, Word exponent) {
  const bool is_dense =
      static_cast<double>(base.keys.back()) < static_cast<double>(exponent) * static_cast<double>(base.size());
  return is_dense ? dense_power(base, exponent, algebra.budget()) : power_die_by_die(algebra, base, exponent);
}

Doubles reduced_power(Algebra<double>& algebra, const Doubles& base, Word exponent) {
  if (base.size() == 2 && base.weights[0] + base.weights[1] > 0) {
    Doubles row = binomial(base.weights[0], base.weights[1], exponent, algebra.budget());
    Doubles mass = power_by_squaring(algebra, algebra.mass(base), exponent);
    mass.weights[0] /= std::accumulate(row.weights.begin(), row.weights.end(), 0.0);
    return algebra.product(row, mass);
  }
  const bool is_dense = static_cast<double>(base.keys.back()) < 4 * static_cast<double>(base.size());
  return is_dense ? power_by_squaring(algebra, base, exponent) : power_die_by_die(algebra, base, exponent);
}

}  // namespace

template <class Number>
Series<Number> Algebra<Number>::power(const Terms& base, Word exponent) {
  if (exponent == 0) {
    return Terms::certain(0);
  }
  if (base.size() <= 1 || exponent == 1) {
    return power_by_squaring(*this, base, exponent);
  }
  const auto first = ir::apply(ir::Operator::multiply, base.keys.front(), exponent);
  const auto last = ir::apply(ir::Operator::multiply, base.keys.back(), exponent);
  if (!first || !last || !ir::apply(ir::Operator::subtract, *last, *first)) {
    throw Stopped{Fault::Kind::overflow};
  }
  Terms reduced = base;
  Word stride = 0;
  for (const Word key : base.keys) {
    stride = std::gcd(stride, key - base.keys.front());
  }
  for (Word& key : reduced.keys) {
    key = (key - base.keys.front()) / stride;
  }
  Terms result = reduced_power(*this, reduced, exponent);
  for (Word& key : result.keys) {
    key = *first + key * stride;
  }
  return result;
}

template Doubles Algebra<double>::power(const Doubles&, Word);
template Fractions Algebra<mpq_class>::power(const Fractions&, Word);

}  // namespace drillbook::dice
