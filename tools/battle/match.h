// A scenario with a player for each side, ready to be played.
#pragma once

#include <array>
#include <string_view>

#include "compiler/driver/compilation.h"
#include "compiler/optimise/players.h"

namespace drillbook::battle {

inline constexpr std::array every_player{Player::doctrine, Player::random, Player::search};

std::string_view name_of(Player player);

struct Match {
  Battle battle;
  Players players;
  Limits limits;
  ir::Program program;  // Batches and replays both run this, and so see the same games.
};

Match make_match(Battle battle, const Players& players, const Limits& limits);

}  // namespace drillbook::battle
