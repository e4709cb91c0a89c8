// What many games add up to. Its size does not grow with their number.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/ask/odds.h"
#include "tools/battle/game.h"

namespace drillbook::battle {

/// Sums over every piece of one side and kind, in every game.
struct KindTotals {
  std::string kind;
  double pieces = 0;
  double share_lost = 0;
  double destroyed = 0;
  double damage_dealt = 0;
};

struct Totals {
  ask::Sampling sampling;  // Its trials are the games added so far.
  std::array<std::uint64_t, neither_side + 1> wins{};
  std::map<std::int64_t, std::uint64_t> games_by_length;
  std::array<std::vector<KindTotals>, 2> kinds;  // In the order deployed.

  void add_ending(const Game& game, std::uint64_t times);
  void add_losses(const PieceResult& piece, std::uint64_t times);
  void add_damage(const PieceResult& piece, std::uint64_t times);
};

ask::Odds winner_odds(const Battle& battle, const Totals& totals);
/// In turns.
ask::Odds length_odds(const Totals& totals);

}  // namespace drillbook::battle
