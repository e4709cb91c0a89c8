// The charge of rules/acwarmaster, cut down to what two fresh units of infantry in the open need.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "bench/hand_written.h"

namespace drillbook::bench {
namespace warmaster {
namespace {

enum Winner : std::uint8_t { attacker_wins, defender_wins, draw, both_fall };

struct Unit {
  int attack = 0;
  int shots = 0;
  int hits = 0;
  int stands = 0;
  int odd_hits = 0;
};

/// Gives the hits that count, which are no more than the unit had left.
int take_hits(Unit& unit, int inflicted) {
  const int counted = std::min(inflicted, unit.stands * unit.hits - unit.odd_hits);
  const int total = unit.odd_hits + counted;
  unit.stands -= total / unit.hits;
  unit.odd_hits = total % unit.hits;
  return counted;
}

template <class Dice>
int strike(const Unit& striker, const Unit& enemy, int bonus, Dice& dice) {
  const int fighting = std::min(striker.stands, enemy.stands + 1);
  return count_at_least(dice, fighting * (striker.attack + bonus), 4);
}

template <class Dice>
Winner charge(Unit attacker, Unit defender, Dice& dice) {
  // First fire hits on a 3, and adds to the defender's score in the first round.
  int fire_score = take_hits(attacker, count_at_least(dice, defender.stands * defender.shots, 3));
  if (attacker.stands == 0) {
    return defender_wins;
  }
  int attacker_bonus = 1;  // For charging.
  int defender_bonus = 0;
  while (true) {
    const int dealt = strike(attacker, defender, attacker_bonus, dice);
    const int taken = strike(defender, attacker, defender_bonus, dice);
    const int margin = take_hits(defender, dealt) - take_hits(attacker, taken) - fire_score;
    if (attacker.stands == 0) {
      return defender.stands == 0 ? both_fall : defender_wins;
    }
    if (defender.stands == 0) {
      return attacker_wins;
    }
    if (margin == 0) {
      return draw;
    }
    const int pursuit_bonus = 1 + std::abs(margin) / 3;
    attacker_bonus = margin > 0 ? pursuit_bonus : 0;
    defender_bonus = margin < 0 ? pursuit_bonus : 0;
    fire_score = 0;
  }
}

template <class Dice>
Counts simulate(std::uint64_t trials) {
  // Elite bears only on drive-back, which a charge does not have.
  const Unit infantry_1500{.attack = 2, .shots = 1, .hits = 3, .stands = 3};
  const Unit infantry_2000{.attack = 2, .shots = 1, .hits = 3, .stands = 4};
  Dice dice;
  std::array<std::uint64_t, 4> wins{};
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    ++wins[charge(infantry_1500, infantry_2000, dice)];
  }
  return {{"attacker_wins", wins[attacker_wins]},
          {"defender_wins", wins[defender_wins]},
          {"draw", wins[draw]},
          {"both_fall", wins[both_fall]}};
}

}  // namespace
}  // namespace warmaster

const HandWritten elite_brigade_charges{warmaster::simulate<IdiomaticDice>, warmaster::simulate<TunedDice>};

}  // namespace drillbook::bench
