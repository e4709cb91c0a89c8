// Sums and products of a series' bare terms, which leave the scale to their caller.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "runtime/dice/series.h"
#include "runtime/dice/weights.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::dice {

inline double span(const Words& keys) {
  return static_cast<double>(keys.back()) - static_cast<double>(keys.front()) + 1;
}

inline void check_key_sums(const Words& left, const Words& right) {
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
Series<Number> times_term(Series<Number> series, ir::Word key, const typename Series<Number>::Weight& weight) {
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
                        ir::Word first_key) {
  Series<Number> series{{}, std::move(weights)};
  series.keys.reserve(possible.size());
  for (std::size_t i = 0; i < possible.size(); ++i) {
    if (possible[i] != 0) {
      std::swap(series.weights[series.size()], series.weights[i]);
      series.keys.push_back(first_key + static_cast<ir::Word>(i));
    }
  }
  series.weights.resize(series.size());
  return series;
}

/// As many sums as stay in registers.
inline constexpr std::size_t sums_at_once = 16;
/// Left to itself, g++ passes single terms from one step to the next, and runs out of registers.
using TwoDoubles [[gnu::vector_size(16)]] = double;

/// For weights whose keys have no gaps. Each sum takes its terms in the order that `add_multiple` would give them.
inline void convolve(std::span<const double> few, std::span<const double> many, double* sums) {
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

}  // namespace drillbook::dice
