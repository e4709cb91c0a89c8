#include "tools/worth/going_rate.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace drillbook::worth {
namespace {

/// Each value, with its weight.
using Weighed = std::vector<std::pair<double, double>>;

constexpr double negligible = 1e-3;

double median_of(Weighed values) {
  constexpr double rounding = 1e-12;
  std::sort(values.begin(), values.end());
  double balance = 0;
  for (const auto& value : values) {
    balance -= value.second / 2;
  }
  for (std::size_t i = 0; i + 1 < values.size(); ++i) {
    balance += values[i].second;
    if (balance > -rounding) {
      return balance < rounding ? (values[i].first + values[i + 1].first) / 2 : values[i].first;
    }
  }
  return values.back().first;
}

/// A pair counts for more the further apart its strengths are.
Weighed slopes_among(const std::vector<Listing>& listings, bool within_kinds) {
  Weighed slopes;
  for (auto one = listings.begin(); one != listings.end(); ++one) {
    for (auto other = listings.begin(); other != one; ++other) {
      const double apart = one->log_strength - other->log_strength;
      if (std::abs(apart) > negligible && (!within_kinds || one->kind == other->kind)) {
        slopes.emplace_back((one->log_points - other->log_points) / apart,
                            std::abs(apart) * one->weight * other->weight);
      }
    }
  }
  return slopes;
}

}  // namespace

double GoingRate::points_for(const std::string& kind, double log_strength) const {
  const auto level = levels.find(kind);
  return std::exp((level == levels.end() ? common_level : level->second) + slope * log_strength);
}

std::optional<GoingRate> fit_going_rate(const std::vector<Listing>& listings) {
  Weighed slopes = slopes_among(listings, true);
  if (slopes.empty()) {
    slopes = slopes_among(listings, false);
  }
  if (slopes.empty()) {
    return std::nullopt;
  }
  GoingRate rate{median_of(std::move(slopes))};
  Weighed all;
  std::map<std::string, Weighed> by_kind;
  for (const Listing& listing : listings) {
    all.emplace_back(listing.log_points - rate.slope * listing.log_strength, listing.weight);
    by_kind[listing.kind].push_back(all.back());
  }
  rate.common_level = median_of(all);
  for (const auto& [kind, levels] : by_kind) {
    if (levels.size() > 1) {
      rate.levels[kind] = median_of(levels);
    }
  }
  return rate;
}

}  // namespace drillbook::worth
