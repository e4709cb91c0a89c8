// The assault of rules/valour_and_fortitude, cut down to what two fresh lines of infantry with no cards need.
#include <array>

#include "bench/hand_written.h"

namespace drillbook::bench {
namespace melee {
namespace {

enum Winner : std::uint8_t { attacker_wins, defender_wins, draw, both_rout };

struct Unit {
  int fire = 0;
  int melee = 0;
  int tenacity = 0;
  bool entrenched = false;
};

/// A line adds half its Fire, rounded up.
int attack_value(const Unit& unit) { return unit.melee + (unit.entrenched ? 1 : 0) + (unit.fire + 1) / 2; }

/// Each loss beyond Tenacity is a valour test.
template <class Dice>
bool routs(const Unit& unit, int losses, Dice& dice) {
  for (int tests = losses - unit.tenacity; tests > 0; --tests) {
    if (dice.d6() < 4) {
      return true;
    }
  }
  return false;
}

/// The loser's own test cannot change who won, so it is not rolled.
template <class Dice>
Winner assault(const Unit& attacker, const Unit& defender, Dice& dice) {
  const int dealt = count_at_least(dice, attack_value(attacker), 4);
  const int taken = count_at_least(dice, attack_value(defender), 4);
  const bool defender_routs = routs(defender, dealt, dice);
  if (routs(attacker, taken, dice)) {
    return defender_routs ? both_rout : defender_wins;
  }
  if (defender_routs || dealt > taken) {
    return attacker_wins;
  }
  return taken > dealt || defender.entrenched ? defender_wins : draw;
}

template <class Dice>
Counts simulate(std::uint64_t trials) {
  const Unit veterans{.fire = 3, .melee = 4, .tenacity = 4};
  const Unit seasoned{.fire = 3, .melee = 4, .tenacity = 4, .entrenched = true};
  Dice dice;
  std::array<std::uint64_t, 4> wins{};
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    ++wins[assault(veterans, seasoned, dice)];
  }
  return {{"attacker_wins", wins[attacker_wins]},
          {"defender_wins", wins[defender_wins]},
          {"draw", wins[draw]},
          {"both_rout", wins[both_rout]}};
}

}  // namespace
}  // namespace melee

const HandWritten veterans_assault_entrenchments{melee::simulate<IdiomaticDice>, melee::simulate<TunedDice>};

}  // namespace drillbook::bench
