// Lengths and directions in integers. All rounding is symmetric about zero, so a half turn of the table changes
// nothing.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace drillbook::geometry {

/// Hundredths of a millimetre.
using Ticks = std::int64_t;
/// Ticks times `fine_per_tick`. Half a length times a sine is a whole number of these, so sums of them are exact.
using Fine = std::int64_t;
__extension__ using Wide = __int128;

/// 100 metres. It keeps any sum of a few `Fine` lengths far inside a word.
inline constexpr Ticks longest = 10'000'000;
inline constexpr std::int64_t sine_scale = std::int64_t{1} << 30;
inline constexpr Fine fine_per_tick = 2 * sine_scale;

inline constexpr int quarter_turn = 90;
inline constexpr int half_turn = 180;
inline constexpr int full_turn = 360;

/// Halves go away from zero. The divisor is positive.
constexpr std::int64_t divide_to_nearest(std::int64_t dividend, std::int64_t divisor) {
  return (dividend + (dividend < 0 ? -(divisor / 2) : divisor / 2)) / divisor;
}

constexpr Ticks to_ticks(Fine length) { return divide_to_nearest(length, fine_per_tick); }

/// 0 to 359.
constexpr int normalised(std::int64_t way) {
  if (static_cast<std::uint64_t>(way) < full_turn) [[likely]] {
    return static_cast<int>(way);
  }
  const auto rest = static_cast<int>(way % full_turn);
  return rest < 0 ? rest + full_turn : rest;
}

struct Vector {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// Sums and differences of a few directions stay short of this either way, and so are looked up as they are.
inline constexpr int two_turns = 2 * full_turn;

/// The sine and cosine of each whole degree from `-two_turns` on, times `sine_scale`.
using Headings = std::array<std::array<std::int32_t, 2>, std::size_t{2} * two_turns>;
extern const Headings headings;

inline Vector heading(int way) {
  const auto& [sine, cosine] = headings[static_cast<std::size_t>(std::int64_t{way} + two_turns)];
  return {sine, cosine};
}

/// Where a move of that length ends, to the nearest tick each way.
inline Vector step(Ticks length, int way) {
  const Vector unit = heading(way);
  return {divide_to_nearest(length * unit.x, sine_scale), divide_to_nearest(length * unit.y, sine_scale)};
}

/// How far an offset in ticks goes along a heading.
constexpr Fine along(Vector offset, Vector unit) { return 2 * (offset.x * unit.x + offset.y * unit.y); }

/// The same heading, a quarter turn clockwise.
constexpr Vector to_the_right(Vector unit) { return {unit.y, -unit.x}; }

/// To the nearest degree, for a vector of any size. 0 if it has none.
int direction(Vector vector);

/// Rounded down, exactly: floating point gives only the first guess.
inline std::int64_t square_root(std::int64_t square) {
  if (square <= 0) {
    return 0;
  }
  const auto whole = static_cast<std::uint64_t>(square);
  auto root = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::sqrt(static_cast<double>(square))));
  while (root * root > whole) {
    --root;
  }
  while ((root + 1) * (root + 1) <= whole) {
    ++root;
  }
  return static_cast<std::int64_t>(root);
}

}  // namespace drillbook::geometry
