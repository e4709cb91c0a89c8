// Who makes a battle's decisions.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "runtime/ir/run.h"

namespace drillbook {

enum class Player : std::uint8_t {
  doctrine,  // Follows the ruleset's preferences.
  random,    // Takes any legal candidate.
  search,    // Tries each candidate in imagined games.
};

struct Players {
  std::array<Player, 2> sides{};
  ir::Word rollouts = 64;  // The most imagined games that a search gives one candidate.

  bool has(Player player) const { return sides[0] == player || sides[1] == player; }
};

/// As `optimise`, with a player for each of the choosers 0 and 1. The notes are kept, so that a replay and its batch
/// run the very same program. A search calls `imagine` with its chooser, to begin an imagined game.
ir::Program optimise_battle(ir::Program program, std::optional<ir::FunctionId> imagine, const Players& players,
                            const Limits& limits);

}  // namespace drillbook
