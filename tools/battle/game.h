// How one game ended. It is read from the BattleRecord of stdlib/battlefield/record.drill.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"

namespace drillbook::battle {

/// The sides are 0 and 1, and this wins a draw.
inline constexpr std::size_t neither_side = 2;

struct PieceResult {
  std::size_t side = 0;
  std::string kind;
  std::int64_t full_strength = 0;
  std::int64_t strength = 0;
  std::int64_t damage_dealt = 0;
};

struct Game {
  std::size_t winner = neither_side;
  std::int64_t turns = 0;
  std::vector<PieceResult> pieces;
};

Game read_game(const Legend& legend, const Words& outcome);

/// A side's name, or "draw".
std::string winner_name(const Battle& battle, std::size_t winner);

}  // namespace drillbook::battle
