// The innermost arithmetic on weights, which are doubles or whole numbers.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <type_traits>

namespace drillbook::dice {

inline void add_product(double& sum, double left, double right) { sum += left * right; }
inline void add_product(mpz_class& sum, const mpz_class& left, const mpz_class& right) {
  mpz_addmul(sum.get_mpz_t(), left.get_mpz_t(), right.get_mpz_t());
}

/// Adds `factor` times each of `count` terms to its own sum, so the result is the same however wide the vectors are.
template <class Weight>
void add_multiple(Weight* __restrict sums, const Weight* __restrict terms, std::size_t count, const Weight& factor) {
  // Compilers make vector code of a fixed number of steps, even at -O2.
  constexpr std::size_t block = 8;
  const std::conditional_t<std::is_same_v<Weight, double>, double, const Weight&> times = factor;
  std::size_t i = 0;
  for (; i + block <= count; i += block) {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < block; ++j) {
      add_product(sums[i + j], times, terms[i + j]);
    }
  }
  for (; i < count; ++i) {
    add_product(sums[i], times, terms[i]);
  }
}

}  // namespace drillbook::dice
