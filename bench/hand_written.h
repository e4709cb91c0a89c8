// The benchmark's fights as a programmer would write them without Drillbook: plain structs, the standard library's
// generator, and one draw for each die. Nothing here is tuned, and nothing does work that the fight does not need.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>

namespace drillbook::bench {

/// How often each winner came up, by its name in the ruleset.
using Counts = std::map<std::string, std::uint64_t>;

class Dice {
 public:
  /// Rolls so many d6, and counts those that show `needed` or more.
  int count_at_least(int dice, int needed) {
    int passed = 0;
    for (int die = 0; die < dice; ++die) {
      passed += d6_(generator_) >= needed ? 1 : 0;
    }
    return passed;
  }

 private:
  std::mt19937 generator_;
  std::uniform_int_distribution<int> d6_{1, 6};
};

Counts regulars_attack_militia_in_cover(std::uint64_t trials);
Counts elite_regulars_attack_dragoons(std::uint64_t trials);
Counts elite_brigade_charges(std::uint64_t trials);

}  // namespace drillbook::bench
