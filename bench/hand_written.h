// The benchmark's fights as a programmer would write them without Drillbook: plain structs, one draw for each die, and
// no work that the fight does not need. Each is a template over its dice, and is built with -O2 -march=native.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <random>
#include <string>

namespace drillbook::bench {

/// How often each winner came up, by its name in the ruleset.
using Counts = std::map<std::string, std::uint64_t>;

class IdiomaticDice {
 public:
  int d6() { return d6_(generator_); }

 private:
  std::mt19937 generator_;
  std::uniform_int_distribution<int> d6_{1, 6};
};

/// xoshiro256++, brought into range by Lemire's method.
class TunedDice {
 public:
  int d6() {
    constexpr std::uint32_t biased_below = (std::uint64_t{1} << 32) % 6;
    std::uint64_t scaled = 0;
    do {
      scaled = (next() >> 32) * 6;
    } while (static_cast<std::uint32_t>(scaled) < biased_below);
    return static_cast<int>(scaled >> 32) + 1;
  }

 private:
  std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  std::array<std::uint64_t, 4> state_{0x243F6A8885A308D3, 0x13198A2E03707344, 0xA4093822299F31D0, 0x082EFA98EC4E6C89};
};

/// Rolls so many d6, and counts those that show `needed` or more.
template <class Dice>
int count_at_least(Dice& dice, int rolled, int needed) {
  int passed = 0;
  for (int die = 0; die < rolled; ++die) {
    passed += dice.d6() >= needed ? 1 : 0;
  }
  return passed;
}

struct HandWritten {
  Counts (*idiomatic)(std::uint64_t trials) = nullptr;
  Counts (*tuned)(std::uint64_t trials) = nullptr;
};

extern const HandWritten regulars_attack_militia_in_cover;
extern const HandWritten elite_regulars_attack_dragoons;
extern const HandWritten elite_brigade_charges;
extern const HandWritten veterans_assault_entrenchments;

}  // namespace drillbook::bench
