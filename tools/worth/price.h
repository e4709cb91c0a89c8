// What `worth` finds, by either method.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/worth/estimate.h"

namespace drillbook::worth {

enum class Verdict : std::uint8_t {
  unmeasured,  // No result changed, which does not show that it is worthless.
  unpriced,    // There is no cost to judge, or no rate to judge it by.
  alone,       // No other unit is of its kind.
  yardstick,
  fair,
  unclear,
  everybody,
  nobody,
  depends,
};

struct Price {
  enum class Kind : std::uint8_t { unit, option, rule };
  Kind kind = Kind::unit;
  std::string id;
  std::string title;
  std::optional<double> cost;
  std::optional<Estimate> worth;
  /// By match-ups, a unit's strength, or the share that an option adds to it. By battles, the change in the win rate.
  std::optional<Estimate> effect;
  Verdict verdict = Verdict::unmeasured;
  std::size_t carrier_count = 0;  // The units that an option's figures are the average of.
  std::vector<Price> carriers;    // Only by match-ups.
};

struct Appraisal {
  bool is_by_battles = false;
  std::vector<std::string> basis;  // Sentences that say what was played, and how it became points.
  std::optional<Estimate> rate;    // The factor by which a doubling of strength, or of the odds, raises the points.
  std::vector<Price> prices;
};

/// Flags a price only if the whole interval lies well to one side of it.
Verdict verdict_on(const std::optional<double>& cost, const std::optional<Estimate>& worth);

/// The verdict on an option's average, unless some carrier tells against it.
Verdict common_verdict(const Price& option);

}  // namespace drillbook::worth
