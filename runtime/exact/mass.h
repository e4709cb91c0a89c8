// Probabilities in the form in which the solver adds them up.
//
// Each operation spends its work from, and charges any growth to, the Holding that owns the mass being changed.
#pragma once

#include <gmpxx.h>

#include <span>
#include <type_traits>

#include "runtime/dice/budget.h"

namespace drillbook::exact {

using dice::Budget;
using dice::Holding;
using dice::Stopped;

/// A fraction that is seldom reduced. States that merge mostly have the same denominator already, and then a sum costs
/// a small part of the greatest common divisor that mpq_class would take.
struct Fraction {
  mpz_class numerator;
  mpz_class denominator;     // Zero for a mass of zero, so that a new mass allocates nothing.
  double reduced_limbs = 0;  // The denominator's length when it, or what it came from, was last reduced.
};

template <class Number>
using Mass = std::conditional_t<std::is_same_v<Number, double>, double, Fraction>;

inline double to_mass(double number) { return number; }
inline Fraction to_mass(const mpq_class& number) { return {number.get_num(), number.get_den()}; }

inline double to_number(double mass, Holding& /*memory*/) { return mass; }
mpq_class to_number(const Fraction& mass, Holding& memory);

template <class Number>
const Mass<Number>& certainty() {
  static const Mass<Number> one = to_mass(Number(1));
  return one;
}

inline void add_product(double& sum, double left, double right, Holding& /*memory*/) { sum += left * right; }
void add_product(Fraction& sum, const Fraction& left, const Fraction& right, Holding& memory);

/// The divisor is the chance of leaving a loop. If that is too small for a double, the loop outlasts any limit.
void divide(double& mass, double divisor, Holding& memory);
void divide(Fraction& mass, const Fraction& divisor, Holding& memory);

/// Reduces a fraction that has doubled in length, which keeps it short at a constant share of the work.
inline void tidy(double& /*mass*/, Holding& /*memory*/) {}
void tidy(Fraction& mass, Holding& memory);

inline void share_denominator(std::span<double> /*masses*/, Holding& /*memory*/) {}
void share_denominator(std::span<Fraction> masses, Holding& memory);

}  // namespace drillbook::exact
