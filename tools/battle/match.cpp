#include "tools/battle/match.h"

#include <utility>

#include "tools/ask/prepare.h"

namespace drillbook::battle {

std::string_view name_of(Player player) {
  switch (player) {
    case Player::random: return "random";
    case Player::search: return "search";
    case Player::doctrine: break;
  }
  return "doctrine";
}

Match make_match(Battle battle, const Players& players, const Limits& limits) {
  ask::require_sound(battle.lowered.program);
  ir::Program program = optimise_battle(battle.lowered.program, battle.lowered.imagine, players, limits);
  ask::require_sound(program);
  return {std::move(battle), players, limits, std::move(program)};
}

}  // namespace drillbook::battle
