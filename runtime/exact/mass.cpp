#include "runtime/exact/mass.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "runtime/dice/cost.h"

namespace drillbook::exact {
namespace {

using dice::limbs;
using dice::multiplication_work;

double heap_bytes(const mpz_class& number) {
  const int allocated = number.get_mpz_t()->_mp_alloc;
  return allocated == 0 ? 0 : dice::integer_bytes(allocated) - sizeof(mpz_class);
}

double heap_bytes(const mpq_class& number) { return heap_bytes(number.get_num()) + heap_bytes(number.get_den()); }

double heap_bytes(const Fraction& mass) {
  return heap_bytes(mass.numerator) + static_cast<double>(mass.denominator.capacity() * sizeof(Power));
}

/// Runs `change`, and charges for whatever it makes the fraction allocate.
template <class Changed, class Change>
void change_charged(Changed& mass, Holding& memory, const Change& change) {
  const double before = heap_bytes(mass);
  change();
  memory.add(heap_bytes(mass) - before);
}

/// Storage that every operation uses again.
struct Workings {
  Denominator product;
  Denominator common;
  mpz_class lacking;
  mpz_class factor;
  mpq_class term;
};

Workings& workings() {
  thread_local Workings kept;
  return kept;
}

const Denominator& product_of(const Denominator& left, const Denominator& right, Denominator& product) {
  if (left.empty() || right.empty()) {
    return left.empty() ? right : left;
  }
  product.clear();
  for_each_base(left, right, [&](std::uint64_t base, std::uint64_t one, std::uint64_t other) {
    product.push_back({base, one + other});
  });
  return product;
}

/// Brings `sum` to a multiple of `denominator`, and multiplies `factor` by the quotient.
void widen(Fraction& sum, const Denominator& denominator, mpz_class& factor, Budget& budget) {
  Workings& kept = workings();
  kept.common.clear();
  kept.lacking = 1;
  for_each_base(sum.denominator, denominator, [&](std::uint64_t base, std::uint64_t has, std::uint64_t needs) {
    kept.common.push_back({base, std::max(has, needs)});
    if (has != needs) {
      multiply(has < needs ? kept.lacking : factor, {base, std::max(has, needs) - std::min(has, needs)}, budget);
    }
  });
  if (kept.lacking != 1) {
    budget.spend(multiplication_work(limbs(sum.numerator), limbs(kept.lacking)));
    sum.numerator *= kept.lacking;
    sum.denominator = kept.common;
  }
}

}  // namespace

Fraction to_mass(const mpq_class& number) {
  // Whoever made the number has paid for a greatest common divisor, which costs more than this.
  Budget free(std::numeric_limits<std::int64_t>::max(), 0);
  return {number.get_num(), factorise(number.get_den(), free), limbs(number.get_num())};
}

mpq_class to_number(const Fraction& mass, Holding& memory) {
  mpq_class number;
  if (sgn(mass.numerator) != 0) {
    Denominator& powers = workings().product = mass.denominator;
    cancel(number.get_num() = mass.numerator, powers, memory.budget());
    for (auto power = powers.rbegin(); power != powers.rend(); ++power) {
      multiply(number.get_den(), *power, memory.budget());
    }
    if (!has_only_primes(powers)) {
      memory.budget().spend(dice::gcd_work(limbs(number)));
      number.canonicalize();
    }
  }
  memory.add(dice::bytes_of(number));
  return number;
}

void discard(Fraction& mass, Holding& memory) {
  change_charged(mass, memory, [&] { mass = {}; });
}

void add_product(Fraction& sum, const Fraction& left, const Fraction& right, Holding& memory) {
  if (sgn(left.numerator) == 0 || sgn(right.numerator) == 0) {
    return;
  }
  Workings& kept = workings();
  const Denominator& denominator = product_of(left.denominator, right.denominator, kept.product);
  sum.reduced_limbs = std::max({sum.reduced_limbs, left.reduced_limbs, right.reduced_limbs});
  change_charged(sum, memory, [&] {
    const mpz_class* factor = &right.numerator;
    if (sgn(sum.numerator) == 0) {
      sum.denominator = denominator;
    } else if (sum.denominator != denominator) {
      widen(sum, denominator, kept.factor = right.numerator, memory.budget());
      factor = &kept.factor;
    }
    memory.budget().spend(dice::allocation_work + static_cast<double>(2 * sum.denominator.size()) +
                          limbs(sum.numerator) / 4 + multiplication_work(limbs(left.numerator), limbs(*factor)));
    mpz_addmul(sum.numerator.get_mpz_t(), left.numerator.get_mpz_t(), factor->get_mpz_t());
  });
}

void add_product(mpq_class& sum, const mpq_class& left, const mpq_class& right, Holding& memory) {
  if (sgn(left) != 0 && sgn(right) != 0) {
    const mpq_class& term = right == 1 ? left : (workings().term = left * right);
    change_charged(sum, memory, [&] { sgn(sum) == 0 ? sum = term : sum += term; });
    memory.budget().spend(2 * dice::work_of(sum) + multiplication_work(limbs(sum.get_num()), 4 * limbs(sum)));
  }
}

void divide(double& mass, double divisor, Holding& /*memory*/) {
  constexpr double most_turns = 0x1p900;
  if (divisor < 1 / most_turns || mass > divisor * most_turns) {
    throw Stopped{Fault::Kind::too_many_steps};
  }
  mass /= divisor;
}

void divide(Fraction& mass, const Fraction& divisor, Holding& memory) {
  Denominator product;
  const Denominator gained = factorise(divisor.numerator, memory.budget());
  Denominator left;
  change_charged(mass, memory, [&] {
    for_each_base(product_of(mass.denominator, gained, product), divisor.denominator,
                  [&](std::uint64_t base, std::uint64_t below, std::uint64_t above) {
                    if (below > above) {
                      left.push_back({base, below - above});
                    } else if (below < above) {
                      multiply(mass.numerator, {base, above - below}, memory.budget());
                    }
                  });
    mass.denominator = std::move(left);
  });
}

void divide(mpq_class& mass, const mpq_class& divisor, Holding& memory) {
  change_charged(mass, memory, [&] { mass /= divisor; });
  memory.budget().spend(dice::work_of(mass));
}

void tidy(Fraction& mass, Holding& memory) {
  if (limbs(mass.numerator) > 2 * mass.reduced_limbs + 8) {
    cancel(mass.numerator, mass.denominator, memory.budget());
    mass.reduced_limbs = limbs(mass.numerator);
  }
}

void share_denominator(std::span<Fraction> masses, Holding& memory) {
  Denominator shared;
  Denominator& wider = workings().product;
  for (const Fraction& mass : masses) {
    memory.budget().spend(4 + 2 * shared.size());
    if (sgn(mass.numerator) != 0 && mass.denominator != shared) {
      wider.clear();
      for_each_base(shared, mass.denominator, [&](std::uint64_t base, std::uint64_t one, std::uint64_t other) {
        wider.push_back({base, std::max(one, other)});
      });
      shared = wider;
    }
  }
  for (Fraction& mass : masses) {
    change_charged(mass, memory, [&] {
      for_each_base(mass.denominator, shared, [&](std::uint64_t base, std::uint64_t has, std::uint64_t needs) {
        if (has < needs) {
          multiply(mass.numerator, {base, needs - has}, memory.budget());
        }
      });
      mass.denominator = shared;
    });
    mass.reduced_limbs = limbs(mass.numerator);
  }
}

Fraction take_out_denominator(std::span<Fraction> masses, Holding& memory) {
  share_denominator(masses, memory);
  Fraction unit{1, masses.front().denominator};
  for (Fraction& mass : masses) {
    mass.denominator.clear();
  }
  return unit;
}

std::vector<Fraction> to_masses(const std::vector<mpq_class>& numbers, Holding& memory) {
  mpz_class shared = 1;
  for (const mpq_class& number : numbers) {
    memory.budget().spend(dice::work_of(number));
    shared = lcm(shared, number.get_den());
  }
  const Denominator denominator = factorise(shared, memory.budget());
  std::vector<Fraction> masses;
  for (const mpq_class& number : numbers) {
    Fraction& mass = memory.push(masses, {shared / number.get_den() * number.get_num(), denominator});
    mass.reduced_limbs = limbs(mass.numerator);
    memory.add(heap_bytes(mass));
  }
  return masses;
}

}  // namespace drillbook::exact
