// The fight of the language's example game, skirmish.drill.
#include <algorithm>
#include <array>
#include <optional>

#include "bench/hand_written.h"

namespace drillbook::bench {
namespace skirmish {
namespace {

enum Winner : std::uint8_t { attacker_wins, defender_wins, both_fall };

struct Unit {
  int attacks = 0;
  int hits = 0;
  int size = 0;
  std::optional<int> save;
  bool first_fire = false;
  int cover = 0;
  int wounds = 0;

  int stands() const { return std::max(0, size - wounds / hits); }
};

template <class Dice>
int attack(Unit& attacker, const Unit& target, Dice& dice) {
  const int to_hit = std::min(6, 4 + target.cover - (attacker.first_fire ? 1 : 0));
  attacker.first_fire = false;
  const int hits = count_at_least(dice, attacker.attacks * attacker.stands(), to_hit);
  return target.save ? hits - count_at_least(dice, hits, *target.save) : hits;
}

template <class Dice>
Winner fight(Unit attacker, Unit defender, Dice& dice) {
  while (attacker.stands() > 0 && defender.stands() > 0) {
    const int dealt = attack(attacker, defender, dice);
    const int taken = attack(defender, attacker, dice);
    defender.wounds += dealt;
    attacker.wounds += taken;
  }
  if (attacker.stands() > 0) {
    return attacker_wins;
  }
  return defender.stands() > 0 ? defender_wins : both_fall;
}

template <class Dice>
Counts simulate(const Unit& attacker, const Unit& defender, std::uint64_t trials) {
  Dice dice;
  std::array<std::uint64_t, 3> wins{};
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    ++wins[fight(attacker, defender, dice)];
  }
  return {
      {"attacker_wins", wins[attacker_wins]}, {"defender_wins", wins[defender_wins]}, {"both_fall", wins[both_fall]}};
}

template <class Dice>
Counts against_militia(std::uint64_t trials) {
  return simulate<Dice>({.attacks = 3, .hits = 3, .size = 3, .first_fire = true},
                        {.attacks = 2, .hits = 2, .size = 4, .cover = 1}, trials);
}

template <class Dice>
Counts against_dragoons(std::uint64_t trials) {
  return simulate<Dice>({.attacks = 4, .hits = 3, .size = 3, .first_fire = true},
                        {.attacks = 3, .hits = 3, .size = 3, .save = 5}, trials);
}

}  // namespace
}  // namespace skirmish

const HandWritten regulars_attack_militia_in_cover{skirmish::against_militia<IdiomaticDice>,
                                                   skirmish::against_militia<TunedDice>};
const HandWritten elite_regulars_attack_dragoons{skirmish::against_dragoons<IdiomaticDice>,
                                                 skirmish::against_dragoons<TunedDice>};

}  // namespace drillbook::bench
