// Races the JIT against the interpreter over whole games.
#pragma once

#include <cstdint>

namespace drillbook::bench {

class BattleRace {
 public:
  /// Takes the peak memory, and so must come before anything large.
  explicit BattleRace(std::uint64_t games);

  /// Prints the figures. Throws unless both engines play the same games.
  void run() const;

 private:
  std::uint64_t games_;
  double memory_;
  double memory_at_10_;
};

}  // namespace drillbook::bench
