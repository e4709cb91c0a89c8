// A small game whose every number can be worked out in the head.
#pragma once

#include <string_view>

namespace drillbook::testing {

inline constexpr std::string_view small_game = R"(ruleset game
period turn
enum Cover { open, hedge, wall }
type Unit { attack: int rounded up = 3, save: int? = none, points: int = 10, state cover: Cover = open }
table penalty(cover: Cover) -> int {
  | cover | penalty |
  | open  | 0       |
  | hedge | 1       |
  | wall  | 3       |
}
value to_hit(shooter: Unit, target: Unit) -> int = 4
modifier sixes "Sixes hit": to_hit at most 6
modifier in_cover "In cover": to_hit += penalty(target.cover) when shooter.attack > 0 and target.cover != open
rule keen "Keen" for Unit { as shooter: to_hit -= 1 }
rule tired for Unit { attack *= 1 / 2 }
option strong for Unit costs 5 { attack += 2 }
rule armour for Unit { save -= 1 }
rule fixed for Unit { attack = 1 }
rule giant for Unit { attack = 9 overrides fixed }
roll fire(shooter: Unit, target: Unit) = (shooter.attack)d6 needing to_hit(shooter, target)
rule lucky for Unit { as shooter: once per game, reroll failures of fire }
rule deadly for Unit { as shooter: fire.score = 2 when natural == 6 }
rule fury for Unit { as shooter: lasting the turn, before fire { self.attack += 1 } }
procedure twice(shooter: Unit, target: Unit) -> int = fire(shooter, target).score + fire(shooter, target).score
)";

}  // namespace drillbook::testing
