#include "runtime/exact/mass.h"

#include <algorithm>
#include <cmath>

#include "runtime/dice/cost.h"

namespace drillbook::exact {
namespace {

using dice::limbs;
using dice::multiplication_work;

double heap_bytes(const mpz_class& number) {
  const int allocated = number.get_mpz_t()->_mp_alloc;
  return allocated == 0 ? 0 : dice::integer_bytes(allocated) - sizeof(mpz_class);
}

/// Runs `change`, and charges for whatever it makes the fraction allocate.
template <class Change>
void change_charged(Fraction& mass, Holding& memory, const Change& change) {
  const double before = heap_bytes(mass.numerator) + heap_bytes(mass.denominator);
  change();
  memory.add(heap_bytes(mass.numerator) + heap_bytes(mass.denominator) - before);
}

void divide_exactly(mpz_class& number, const mpz_class& divisor) {
  mpz_divexact(number.get_mpz_t(), number.get_mpz_t(), divisor.get_mpz_t());
}

void reduce(Fraction& mass, Budget& budget) {
  budget.spend(dice::gcd_work(limbs(mass.denominator)));
  const mpz_class common = gcd(mass.numerator, mass.denominator);
  divide_exactly(mass.numerator, common);
  divide_exactly(mass.denominator, common);
  mass.reduced_limbs = limbs(mass.denominator);
}

/// Brings `sum` to the least denominator that `denominator` divides, and replaces the latter with the quotient.
void widen(Fraction& sum, mpz_class& denominator, Budget& budget) {
  thread_local mpz_class common;
  thread_local mpz_class lacking;
  common = gcd(sum.denominator, denominator);
  mpz_divexact(lacking.get_mpz_t(), denominator.get_mpz_t(), common.get_mpz_t());
  mpz_divexact(denominator.get_mpz_t(), sum.denominator.get_mpz_t(), common.get_mpz_t());
  if (lacking != 1) {
    sum.numerator *= lacking;
    sum.denominator *= lacking;
  }
  // Euclid's method is quick where the two have nearly everything in common.
  budget.spend(dice::gcd_work(std::min(limbs(lacking), limbs(denominator))) +
               6 * multiplication_work(limbs(sum.denominator), limbs(lacking) + limbs(denominator)));
}

}  // namespace

mpq_class to_number(const Fraction& mass, Holding& memory) {
  Fraction reduced = mass;
  reduce(reduced, memory.budget());
  mpq_class number(reduced.numerator, reduced.denominator);
  memory.add(dice::bytes_of(number));
  return number;
}

void add_product(Fraction& sum, const Fraction& left, const Fraction& right, Holding& memory) {
  if (sgn(left.numerator) == 0 || sgn(right.numerator) == 0) {
    return;
  }
  const double length = limbs(left.denominator);
  memory.budget().spend(2 * dice::allocation_work + length + 2 * multiplication_work(length, limbs(right.denominator)));
  sum.reduced_limbs = std::max({sum.reduced_limbs, left.reduced_limbs, right.reduced_limbs});
  change_charged(sum, memory, [&] {
    if (sgn(sum.denominator) == 0) {
      sum.numerator = left.numerator * right.numerator;
      sum.denominator = left.denominator * right.denominator;
      return;
    }
    thread_local mpz_class factor;
    factor = left.denominator * right.denominator;
    const bool is_alike = factor == sum.denominator;
    if (!is_alike) {
      widen(sum, factor, memory.budget());
      factor *= right.numerator;
    }
    mpz_addmul(sum.numerator.get_mpz_t(), left.numerator.get_mpz_t(),
               (is_alike ? right.numerator : factor).get_mpz_t());
  });
}

void divide(double& mass, double divisor, Holding& /*memory*/) {
  constexpr double most_turns = 0x1p900;
  if (divisor < 1 / most_turns || mass > divisor * most_turns) {
    throw Stopped{Fault::Kind::too_many_steps};
  }
  mass /= divisor;
}

void divide(Fraction& mass, const Fraction& divisor, Holding& memory) {
  Fraction quotient;
  add_product(quotient, mass, {divisor.denominator, divisor.numerator}, memory);
  memory.add(-heap_bytes(mass.numerator) - heap_bytes(mass.denominator));
  mass = std::move(quotient);
  tidy(mass, memory);
}

void tidy(Fraction& mass, Holding& memory) {
  if (limbs(mass.denominator) > 2 * mass.reduced_limbs + 8) {
    reduce(mass, memory.budget());
  }
}

void share_denominator(std::span<Fraction> masses, Holding& memory) {
  Fraction shared{0, 1};
  mpz_class factor;
  for (const Fraction& mass : masses) {
    widen(shared, factor = mass.denominator, memory.budget());
  }
  for (Fraction& mass : masses) {
    divide_exactly(factor = shared.denominator, mass.denominator);
    change_charged(mass, memory, [&] {
      mass.numerator *= factor;
      mass.denominator = shared.denominator;
    });
    mass.reduced_limbs = limbs(shared.denominator);
  }
}

}  // namespace drillbook::exact
