// The random numbers of one trial: SplitMix64, started from the seed and the trial's number.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace drillbook::sample {

inline constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

/// SplitMix64's finaliser as data, so that the JIT emits the same.
struct MixRound {
  unsigned shift;
  std::uint64_t multiplier;
};
inline constexpr std::array<MixRound, 3> mix_rounds{{{30, 0xbf58476d1ce4e5b9}, {27, 0x94d049bb133111eb}, {31, 1}}};

constexpr std::uint64_t mix(std::uint64_t bits) {
  const auto apply = [&](MixRound round) { bits = (bits ^ (bits >> round.shift)) * round.multiplier; };
  apply(mix_rounds[0]);
  apply(mix_rounds[1]);
  apply(mix_rounds[2]);
  return bits;
}

/// Unrelated odd multipliers, for hashing the words of a key each on its own.
constexpr std::uint64_t spreader(std::size_t position) { return position == 0 ? golden_ratio : mix(position) | 1; }

/// A die is the high word of a random word times its sides. It is rolled again if the low word is below this, which
/// leaves every side exactly as likely (Lemire's method).
constexpr std::uint64_t rejection_bound(std::uint64_t sides) { return (0 - sides) % sides; }

struct Stream {
  std::uint64_t state = 0;

  static constexpr Stream of_trial(std::uint64_t seed, std::uint64_t trial) {
    return {mix(mix(seed) + trial * golden_ratio)};
  }

  constexpr std::uint64_t next() { return mix(state += golden_ratio); }

  /// From 0 to `sides` - 1.
  constexpr std::uint64_t below(std::uint64_t sides) {
    for (;;) {
      const __uint128_t product = static_cast<__uint128_t>(next()) * sides;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= sides || low >= rejection_bound(sides)) {
        return static_cast<std::uint64_t>(product >> 64);
      }
    }
  }
};

}  // namespace drillbook::sample
