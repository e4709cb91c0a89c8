#include "tools/worth/price.h"

#include <algorithm>
#include <cmath>

namespace drillbook::worth {
namespace {

bool is_flag(Verdict verdict) { return verdict == Verdict::everybody || verdict == Verdict::nobody; }

}  // namespace

Verdict verdict_on(const std::optional<double>& cost, const std::optional<Estimate>& worth) {
  constexpr double tolerated_share = 0.15;
  constexpr double tolerated_points = 0.5;  // Prices are rounded to whole points.
  if (!cost || !worth) {
    return Verdict::unpriced;
  }
  const double slack = std::max(tolerated_points, tolerated_share * std::abs(*cost));
  if (worth->low > *cost + slack) {
    return Verdict::everybody;
  }
  if (worth->high < *cost - slack) {
    return Verdict::nobody;
  }
  return std::abs(worth->value - *cost) <= slack ? Verdict::fair : Verdict::unclear;
}

Verdict common_verdict(const Price& option) {
  if (!option.effect) {
    return Verdict::unmeasured;
  }
  const Verdict average = verdict_on(option.cost, option.worth);
  const auto departs = [&](const Price& carrier) {
    if (!carrier.worth || !carrier.cost) {
      return false;
    }
    return is_flag(average) ? (carrier.worth->value > *carrier.cost) != (average == Verdict::everybody)
                            : is_flag(carrier.verdict);
  };
  return std::any_of(option.carriers.begin(), option.carriers.end(), departs) ? Verdict::depends : average;
}

}  // namespace drillbook::worth
