// Probabilities in the form in which the solver adds them up.
//
// Each operation spends its work from, and charges any growth to, the Holding that owns the mass being changed.
#pragma once

#include <gmpxx.h>

#include <span>
#include <type_traits>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/exact/denominator.h"

namespace drillbook::exact {

using dice::Budget;
using dice::Holding;
using dice::Stopped;

/// A fraction that is seldom reduced. States that merge mostly have the same denominator already, and then a sum is
/// one multiplication of whole numbers.
struct Fraction {
  mpz_class numerator;
  Denominator denominator;   // Means nothing for a mass of zero.
  double reduced_limbs = 0;  // The numerator's length when it, or what it came from, was last reduced.
};

template <class Number>
using Mass = std::conditional_t<std::is_same_v<Number, double>, double, Fraction>;

inline double to_mass(double number) { return number; }
Fraction to_mass(const mpq_class& number);

inline double to_number(double mass, Holding& /*memory*/) { return mass; }
mpq_class to_number(const Fraction& mass, Holding& memory);

template <class Number>
const Mass<Number>& certainty() {
  static const Mass<Number> one = to_mass(Number(1));
  return one;
}

/// Keeps its storage.
inline void set_to_zero(double& mass) { mass = 0; }
inline void set_to_zero(Fraction& mass) {
  mass.numerator = 0;
  mass.reduced_limbs = 0;
}

/// Gives its storage back.
inline void discard(double& /*mass*/, Holding& /*memory*/) {}
void discard(Fraction& mass, Holding& memory);

inline void add_product(double& sum, double left, double right, Holding& /*memory*/) { sum += left * right; }
void add_product(Fraction& sum, const Fraction& left, const Fraction& right, Holding& memory);
void add_product(mpq_class& sum, const mpq_class& left, const mpq_class& right, Holding& memory);

/// The divisor is the chance of leaving a loop. If that is too small for a double, the loop outlasts any limit.
void divide(double& mass, double divisor, Holding& memory);
void divide(Fraction& mass, const Fraction& divisor, Holding& memory);
void divide(mpq_class& mass, const mpq_class& divisor, Holding& memory);

/// Reduces a fraction that has doubled in length, which keeps it short at a constant share of the work.
inline void tidy(double& /*mass*/, Holding& /*memory*/) {}
void tidy(Fraction& mass, Holding& memory);

inline void share_denominator(std::span<double> /*masses*/, Holding& /*memory*/) {}
void share_denominator(std::span<Fraction> masses, Holding& memory);

/// Leaves the masses whole, and gives what each must be multiplied by.
inline double take_out_denominator(std::span<double> /*masses*/, Holding& /*memory*/) { return 1; }
Fraction take_out_denominator(std::span<Fraction> masses, Holding& memory);

/// Over one denominator, so that long ones that have most of their factors in common make one base between them.
inline std::vector<double> to_masses(const std::vector<double>& numbers, Holding& /*memory*/) { return numbers; }
std::vector<Fraction> to_masses(const std::vector<mpq_class>& numbers, Holding& memory);

}  // namespace drillbook::exact
