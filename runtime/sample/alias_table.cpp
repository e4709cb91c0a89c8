#include "runtime/sample/alias_table.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

namespace drillbook::sample {
namespace {

constexpr std::uint64_t certainty = std::uint64_t{1} << 63;

/// Whole weights that add up to `certainty` exactly, padded with zeros.
std::vector<std::uint64_t> whole_weights(const std::vector<double>& probabilities, std::size_t column_count) {
  std::vector<std::uint64_t> weights(column_count);
  std::transform(probabilities.begin(), probabilities.end(), weights.begin(),
                 [](double probability) { return static_cast<std::uint64_t>(probability * 0x1p63); });
  const std::uint64_t sum = std::accumulate(weights.begin(), weights.end(), std::uint64_t{0});
  *std::max_element(weights.begin(), weights.end()) += certainty - sum;
  return weights;
}

}  // namespace

AliasTable build_alias_table(const dice::Distribution<double>& distribution, std::size_t totals) {
  const std::size_t outcome_count = distribution.probabilities.size();
  const std::size_t column_count = std::bit_ceil(outcome_count);
  const std::uint64_t full = certainty / column_count;
  std::vector<std::uint64_t> weights = whole_weights(distribution.probabilities, column_count);

  AliasTable table{Words(column_count * AliasTable::column_size(totals)), column_count - 1};
  const auto set_column = [&](std::size_t own, std::uint64_t weight, std::size_t other) {
    ir::Word* column = &table.columns[own * AliasTable::column_size(totals)];
    column[0] = static_cast<ir::Word>(weight * column_count * 2);
    if (own < outcome_count) {
      std::copy_n(distribution.totals.data() + own * totals, totals, column + 1);
    }
    std::copy_n(distribution.totals.data() + other * totals, totals, column + 1 + totals);
  };

  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t i = 0; i < column_count; ++i) {
    (weights[i] < full ? light : heavy).push_back(i);
  }
  // The weights are exact, so while any column is light some other is heavy.
  while (!light.empty()) {
    const std::size_t own = light.back();
    const std::size_t other = heavy.back();
    light.pop_back();
    set_column(own, weights[own], other);
    weights[other] -= full - weights[own];
    if (weights[other] < full) {
      heavy.pop_back();
      light.push_back(other);
    }
  }
  for (const std::size_t own : heavy) {
    set_column(own, 0, own);
  }
  return table;
}

}  // namespace drillbook::sample
