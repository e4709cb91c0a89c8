// What a ruleset charges for strength: log(points) = level + slope * log(strength), with a level for each kind of unit.
// Both are medians, after Theil and Sen, so that a mispriced unit does not bend the line that it is judged by.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace drillbook::worth {

/// A printed price.
struct Listing {
  std::string kind;
  double log_strength = 0;
  double log_points = 0;
  double weight = 1;
};

struct GoingRate {
  double slope = 0;
  double common_level = 0;
  std::map<std::string, double> levels;  // Only for kinds with more than one listing.

  double points_for(const std::string& kind, double log_strength) const;
};

/// Nothing unless two listings differ in strength.
std::optional<GoingRate> fit_going_rate(const std::vector<Listing>& listings);

}  // namespace drillbook::worth
