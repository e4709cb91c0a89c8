// How a turn's time and a run's memory grow with the size of a battle.
#pragma once

#include <cstdint>
#include <vector>

namespace drillbook::bench {

class ScalingRace {
 public:
  /// `games` is for the smallest battle. Takes the peak memory, and so must come before anything large.
  explicit ScalingRace(std::uint64_t games);

  /// Prints the figures. Throws unless both engines play the same games.
  void run() const;

 private:
  std::uint64_t games_;
  std::vector<double> memory_;  // For each size.
};

}  // namespace drillbook::bench
