// Denominators, kept as products of powers. Dice make them from a few small primes, and loops from a few more numbers,
// so products and common multiples are sums and maxima of exponents, and need no greatest common divisor.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

#include "runtime/dice/budget.h"

namespace drillbook::exact {

/// Small primes are bases of their own. Whatever else is in a number is one base, which may share factors with others.
struct Power {
  std::uint64_t base;  // One too long for 63 bits is numbered instead: see LongBases.
  std::uint64_t exponent;

  bool operator==(const Power&) const = default;
};

/// In ascending order of base, with no exponent of zero.
using Denominator = std::vector<Power>;

/// Forgets, as it dies, the long bases that this thread has numbered since it was made.
class LongBases {
 public:
  LongBases();
  LongBases(const LongBases&) = delete;
  LongBases& operator=(const LongBases&) = delete;
  ~LongBases();

 private:
  std::size_t kept_;
};

/// Visits each base of either, with its exponent in both.
template <class Visit>
void for_each_base(const Denominator& left, const Denominator& right, const Visit& visit) {
  auto one = left.begin();
  auto other = right.begin();
  while (one != left.end() || other != right.end()) {
    const bool in_left = other == right.end() || (one != left.end() && one->base <= other->base);
    const bool in_right = one == left.end() || (other != right.end() && other->base <= one->base);
    const std::uint64_t base = in_left ? one->base : other->base;
    visit(base, in_left ? one++->exponent : 0, in_right ? other++->exponent : 0);
  }
}

/// The number must be positive.
Denominator factorise(mpz_class number, dice::Budget& budget);

/// Takes out of both whatever whole bases divide the numerator, which must not be zero.
void cancel(mpz_class& numerator, Denominator& denominator, dice::Budget& budget);

/// Whether `cancel` is sure to leave lowest terms.
bool has_only_primes(const Denominator& denominator);

void multiply(mpz_class& number, Power power, dice::Budget& budget);

}  // namespace drillbook::exact
