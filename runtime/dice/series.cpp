#include "runtime/dice/series.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>

#include "runtime/dice/cost.h"
#include "runtime/dice/weights.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::dice {
namespace {

using ir::Word;
using Doubles = Series<double>;
using Fractions = Series<mpq_class>;

constexpr double series_work = 3 * allocation_work;

// ---- What differs between the two kinds of weight.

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

// ---- Sums and products of bare terms, which leave the scale to their caller.

double span(const Words& keys) { return static_cast<double>(keys.back()) - static_cast<double>(keys.front()) + 1; }

void check_key_sums(const Words& left, const Words& right) {
  if (!ir::apply(ir::Operator::add, left.front(), right.front()) ||
      !ir::apply(ir::Operator::add, left.back(), right.back())) {
    throw Stopped{Fault::Kind::overflow};
  }
}

template <class Number>
Series<Number> merged(Series<Number> left, Series<Number> right) {
  if (left.keys == right.keys) {
    for (std::size_t i = 0; i < left.size(); ++i) {
      left.weights[i] += right.weights[i];
    }
    return left;
  }
  Series<Number> both;
  both.keys.reserve(left.size() + right.size());
  both.weights.reserve(left.size() + right.size());
  const auto take = [&](Series<Number>& from, std::size_t& position) {
    both.keys.push_back(from.keys[position]);
    both.weights.push_back(std::move(from.weights[position++]));
  };
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < left.size() || j < right.size()) {
    if (j == right.size() || (i < left.size() && left.keys[i] < right.keys[j])) {
      take(left, i);
    } else if (i == left.size() || right.keys[j] < left.keys[i]) {
      take(right, j);
    } else {
      left.weights[i] += right.weights[j++];
      take(left, i);
    }
  }
  return both;
}

template <class Number>
Series<Number> times_term(Series<Number> series, Word key, const typename Series<Number>::Weight& weight) {
  for (std::size_t i = 0; i < series.size(); ++i) {
    series.keys[i] += key;
    series.weights[i] *= weight;
  }
  return series;
}

/// The product of `many` and the terms of `few` from `begin` to `end`, however far apart their keys are.
template <class Number>
Series<Number> sparse_product(const Series<Number>& few, std::size_t begin, std::size_t end,
                              const Series<Number>& many) {
  if (end - begin > 1) {
    const std::size_t middle = std::midpoint(begin, end);
    return merged(sparse_product(few, begin, middle, many), sparse_product(few, middle, end, many));
  }
  return times_term(many, few.keys[begin], few.weights[begin]);
}

/// The positions that leave out the underflowed tails, which are most of a large pool's terms.
template <class Number>
std::pair<std::size_t, std::size_t> weighty_part(const Series<Number>& series) {
  std::size_t begin = 0;
  std::size_t end = series.size();
  while (begin < end && series.weights[begin] == 0) {
    ++begin;
  }
  while (begin < end && series.weights[end - 1] == 0) {
    --end;
  }
  return {begin, end};
}

/// Makes terms of those places in `weights` that are `possible`.
template <class Number>
Series<Number> gathered(std::vector<typename Series<Number>::Weight> weights, const std::vector<char>& possible,
                        Word first_key) {
  Series<Number> series{{}, std::move(weights)};
  series.keys.reserve(possible.size());
  for (std::size_t i = 0; i < possible.size(); ++i) {
    if (possible[i] != 0) {
      std::swap(series.weights[series.size()], series.weights[i]);
      series.keys.push_back(first_key + static_cast<Word>(i));
    }
  }
  series.weights.resize(series.size());
  return series;
}

/// As many sums as stay in registers.
constexpr std::size_t sums_at_once = 16;
/// Left to itself, g++ passes single terms from one step to the next, and runs out of registers.
using TwoDoubles [[gnu::vector_size(16)]] = double;

/// For weights whose keys have no gaps. Each sum takes its terms in the order that `add_multiple` would give them.
void convolve(std::span<const double> few, std::span<const double> many, double* sums) {
  std::vector<double> padded(many.size() + 2 * sums_at_once);
  std::copy(many.begin(), many.end(), padded.begin() + sums_at_once);
  const std::size_t count = few.size() + many.size() - 1;
  for (std::size_t first = 0; first < count; first += sums_at_once) {
    std::array<TwoDoubles, sums_at_once / 2> block{};
    const std::size_t end = std::min(few.size(), first + sums_at_once);
    for (std::size_t i = first < many.size() ? 0 : first + 1 - many.size(); i < end; ++i) {
      const double* terms = &padded[sums_at_once + first - i];
#pragma GCC unroll 8
      for (std::size_t j = 0; j < block.size(); ++j) {
        TwoDoubles two;
        std::memcpy(&two, terms + 2 * j, sizeof(two));
        block[j] += few[i] * two;
      }
    }
    const auto done = std::bit_cast<std::array<double, sums_at_once>>(block);
    std::copy_n(done.begin(), std::min(sums_at_once, count - first), sums + first);
  }
}

/// Adds up the product in an array with a place for every key between the least and the greatest.
template <class Number>
Series<Number> dense_product(const Series<Number>& few, const Series<Number>& many) {
  const auto place = [](const Words& keys, std::size_t i) { return static_cast<std::size_t>(keys[i] - keys.front()); };
  const std::size_t width = place(many.keys, many.size() - 1) + 1;
  std::vector<typename Series<Number>::Weight> weights(place(few.keys, few.size() - 1) + width);
  std::vector<char> possible(weights.size());
  const auto [begin, end] = weighty_part(many);
  if constexpr (!is_exact<Number>) {
    const auto [first, last] = weighty_part(few);
    if (width == many.size() && place(few.keys, few.size() - 1) + 1 == few.size() &&
        std::min(last - first, end - begin) >= sums_at_once) {
      convolve({&few.weights[first], last - first}, {&many.weights[begin], end - begin}, &weights[first + begin]);
      Series<double> series{Words(weights.size()), std::move(weights)};
      std::iota(series.keys.begin(), series.keys.end(), few.keys.front() + many.keys.front());
      return series;
    }
  }
  std::size_t marked = 0;
  for (std::size_t i = 0; i < few.size(); ++i) {
    const std::size_t row = place(few.keys, i);
    const auto& factor = few.weights[i];
    if (width > many.size()) {
      for (std::size_t j = 0; j < many.size(); ++j) {
        possible[row + place(many.keys, j)] = 1;
        add_product(weights[row + place(many.keys, j)], factor, many.weights[j]);
      }
      continue;
    }
    for (marked = std::max(marked, row); marked < row + width; ++marked) {
      possible[marked] = 1;
    }
    if (factor != 0) {
      add_multiple(weights.data() + row + begin, many.weights.data() + begin, end - begin, factor);
    }
  }
  return gathered<Number>(std::move(weights), possible, few.keys.front() + many.keys.front());
}

template <class Number>
double dense_multiplications(const Series<Number>& few, const Series<Number>& many) {
  const auto weighty = [](const Series<Number>& series) {
    const auto [begin, end] = weighty_part(series);
    return static_cast<double>(end - begin);
  };
  const auto size = static_cast<double>(many.size());
  return span(many.keys) > size ? static_cast<double>(few.size()) * size : weighty(few) * weighty(many);
}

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
