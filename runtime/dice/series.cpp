#include "runtime/dice/series.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/dice/cost.h"
#include "runtime/dice/terms.h"
#include "runtime/dice/weights.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::dice {
namespace {

using ir::Word;
using Doubles = Series<double>;
using Fractions = Series<mpq_class>;

constexpr double series_work = 3 * allocation_work;

// What differs between the two kinds of weight.

double limbs(const Doubles& /*series*/) { return 0; }
double limbs(const Fractions& series) {
  return std::max(dice::limbs(series.scale), series.empty() ? 0 : dice::limbs(series.weights.front()));
}

template <class Number>
double term_work(double left_limbs, double right_limbs) {
  return is_exact<Number> ? multiplication_work(left_limbs, right_limbs) : 1;
}

template <class Number>
double term_bytes(double limbs) {
  return sizeof(Word) + (is_exact<Number> ? integer_bytes(limbs) : sizeof(double));
}

std::int64_t scale_of_product(const Doubles& left, const Doubles& right) { return left.scale + right.scale; }
mpz_class scale_of_product(const Fractions& left, const Fractions& right) { return left.scale * right.scale; }

/// Changes only the exponent, so it is exact unless the result underflows.
double shifted(double weight, std::int64_t bits) {
  return bits == 0 ? weight : std::ldexp(weight, static_cast<int>(std::clamp<std::int64_t>(bits, -4000, 4000)));
}

void rescale(Doubles& series, std::int64_t scale) {
  const double factor = shifted(1, series.scale - scale);
  for (double& weight : series.weights) {
    weight *= factor;
  }
  series.scale = scale;
}

void rescale(Fractions& series, const mpz_class& scale) {
  if (series.scale != scale) {
    const mpz_class factor = scale / series.scale;
    for (mpz_class& weight : series.weights) {
      weight *= factor;
    }
    series.scale = scale;
  }
}

std::int64_t common_scale(const Doubles& left, const Doubles& right) { return std::max(left.scale, right.scale); }
mpz_class common_scale(const Fractions& left, const Fractions& right) {
  return left.scale == right.scale ? left.scale : mpz_class(lcm(left.scale, right.scale));
}

/// Keeps the largest weight near 1.
Doubles settled(Doubles series) {
  constexpr std::int64_t negligible = -(std::int64_t{1} << 40);
  const double largest = series.empty() ? 0 : *std::max_element(series.weights.begin(), series.weights.end());
  if (largest > 0 && (largest < 0x1p-20 || largest > 0x1p20)) {
    rescale(series, series.scale + std::max(std::ilogb(largest), -1000));
  }
  series.scale = largest > 0 ? std::max(series.scale, negligible) : negligible;
  return series;
}

Fractions settled(Fractions series) { return series; }

}  // namespace

template <class Number>
Series<Number> Algebra<Number>::proportional(Words keys, const Words& counts) {
  budget_.spend(series_work + static_cast<double>(keys.size()) * term_work<Number>(1, 1));
  const Word total = std::accumulate(counts.begin(), counts.end(), Word{0});
  Terms series{std::move(keys), {counts.begin(), counts.end()}};
  if constexpr (is_exact<Number>) {
    series.scale = total;
  } else {
    for (double& weight : series.weights) {
      weight /= static_cast<double>(total);
    }
  }
  return series;
}

template <class Number>
Series<Number> Algebra<Number>::sum(Terms left, Terms right) {
  if (left.empty() || right.empty()) {
    return left.empty() ? std::move(right) : std::move(left);
  }
  const auto terms = static_cast<double>(left.size() + right.size());
  const double length = std::max(limbs(left), limbs(right));
  budget_.require_room(terms * term_bytes<Number>(length));
  budget_.spend(series_work + terms * (1 + term_work<Number>(length, std::abs(limbs(left) - limbs(right)) + 1)));
  auto scale = common_scale(left, right);
  rescale(left, scale);
  rescale(right, scale);
  Terms both = merged(std::move(left), std::move(right));
  both.scale = std::move(scale);
  return settled(std::move(both));
}

template <class Number>
Series<Number> Algebra<Number>::product(const Terms& left, const Terms& right) {
  if (left.empty() || right.empty()) {
    return {};
  }
  check_key_sums(left.keys, right.keys);
  const Terms& few = left.size() <= right.size() ? left : right;
  const Terms& many = left.size() <= right.size() ? right : left;
  const double pairs = static_cast<double>(few.size()) * static_cast<double>(many.size());
  const double places = span(few.keys) + span(many.keys);
  // Keys this large lose their last digits as doubles, which would make their span look small.
  const bool is_dense = few.size() > 1 && places <= 4 * pairs &&
                        std::max(ir::magnitude(few.keys.front()), ir::magnitude(many.keys.front())) < 1ULL << 52;
  const double each = term_work<Number>(limbs(left), limbs(right));
  const double fresh = is_exact<Number> ? allocation_work : 1;
  budget_.require_room((is_dense ? places : pairs) * term_bytes<Number>(limbs(left) + limbs(right)));
  budget_.spend(series_work + (is_dense ? dense_multiplications(few, many) * each + places * fresh
                                        : pairs * (each + fresh + 2 * std::ilogb(static_cast<double>(few.size())))));
  Terms result = is_dense ? dense_product(few, many) : sparse_product(few, 0, few.size(), many);
  result.scale = scale_of_product(left, right);
  return settled(std::move(result));
}

template <class Number>
Series<Number> Algebra<Number>::product(Terms&& left, const Terms& right) {
  if (left.empty() || right.size() != 1) {
    return product(left, right);
  }
  check_key_sums(left.keys, right.keys);
  const auto terms = static_cast<double>(left.size());
  budget_.require_room(terms * term_bytes<Number>(limbs(left) + limbs(right)));
  budget_.spend(allocation_work + terms * term_work<Number>(limbs(left), limbs(right)));
  left.scale = scale_of_product(left, right);
  return settled(times_term(std::move(left), right.keys.front(), right.weights.front()));
}

template <class Number>
Series<Number> Algebra<Number>::times(Terms series, Word numerator, Word denominator) {
  budget_.spend(2 * static_cast<double>(series.size()) * term_work<Number>(limbs(series), 4));
  for (auto& weight : series.weights) {
    weight *= numerator;
    weight /= denominator;
  }
  return settled(std::move(series));
}

template <class Number>
Series<Number> Algebra<Number>::rekeyed(const Terms& series, const Words& keys) {
  const bool is_sorted = std::is_sorted(keys.begin(), keys.end());
  budget_.spend(series_work +
                static_cast<double>(keys.size()) * ((is_sorted ? 2 : 20) + term_work<Number>(limbs(series), 1)));
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  if (!is_sorted) {
    // Ties go by position, so that doubles are added in the same order under any standard library.
    std::sort(order.begin(), order.end(),
              [&](std::size_t a, std::size_t b) { return std::pair(keys[a], a) < std::pair(keys[b], b); });
  }
  Terms result{{}, {}, series.scale};
  result.keys.reserve(keys.size());
  result.weights.reserve(keys.size());
  for (const std::size_t i : order) {
    if (result.empty() || result.keys.back() != keys[i]) {
      result.keys.push_back(keys[i]);
      result.weights.push_back(series.weights[i]);
    } else {
      result.weights.back() += series.weights[i];
    }
  }
  return settled(std::move(result));
}

/// By Horner's rule, from the greatest count down.
template <class Number>
Series<Number> Algebra<Number>::compose(const Terms& count, const Terms& each) {
  budget_.require_work(static_cast<double>(count.size()) * static_cast<double>(count.size() * (each.size() - 1)));
  if (count.size() == 1) {
    return product(power(each, count.keys.front()), count.term(0, 0));
  }
  Terms result;
  for (std::size_t i = count.size(); i-- > 0;) {
    const Word gap = count.keys[i] - (i == 0 ? 0 : count.keys[i - 1]);
    result = sum(std::move(result), count.term(i, 0));
    result = gap == 1 ? product(std::move(result), each) : product(std::move(result), power(each, gap));
  }
  return result;
}

template <class Number>
std::vector<Number> Algebra<Number>::probabilities(const Terms& series) {
  budget_.spend(static_cast<double>(series.size()) * (is_exact<Number> ? gcd_work(limbs(series)) : 2));
  std::vector<Number> numbers;
  numbers.reserve(series.size());
  for (const auto& weight : series.weights) {
    if constexpr (is_exact<Number>) {
      numbers.emplace_back(weight, series.scale).canonicalize();
    } else {
      numbers.push_back(shifted(weight, series.scale));
    }
  }
  return numbers;
}

template <class Number>
double Algebra<Number>::bytes(const Terms& series) const {
  return sizeof(Terms) + static_cast<double>(series.size()) * term_bytes<Number>(limbs(series));
}

template class Algebra<double>;
template class Algebra<mpq_class>;

}  // namespace drillbook::dice
