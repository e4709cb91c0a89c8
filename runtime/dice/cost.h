// What arithmetic costs, in the units of a Budget. Long numbers cost more, so that one budget suits both kinds.
#pragma once

#include <gmpxx.h>

#include <algorithm>

namespace drillbook::dice {

inline constexpr double allocation_work = 10;
inline constexpr double tree_node_work = 150;
inline constexpr double tree_node_bytes = 128;

inline double limbs(const mpz_class& number) { return static_cast<double>(mpz_size(number.get_mpz_t())); }
inline double limbs(const mpq_class& number) { return limbs(number.get_den()); }

/// Past a few hundred limbs, GMP's methods are no longer quadratic.
inline double multiplication_work(double left_limbs, double right_limbs) {
  return 4 + std::max(left_limbs, right_limbs) * std::min({left_limbs, right_limbs, 256.0}) / 4;
}

inline double gcd_work(double limbs) { return 10 + limbs * (80 + std::min(limbs, 4096.0) / 2); }

inline double integer_bytes(double limbs) { return sizeof(mpz_class) + 32 + 8 * limbs; }

/// Of one addition or multiplication that gives this number.
inline double work_of(double /*number*/) { return 1; }
inline double work_of(const mpq_class& number) { return 2 * allocation_work + gcd_work(limbs(number)); }

inline double bytes_of(double /*number*/) { return sizeof(double); }
inline double bytes_of(const mpq_class& number) { return 2 * integer_bytes(limbs(number)); }

}  // namespace drillbook::dice
