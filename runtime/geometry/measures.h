// Lengths and directions in integers. All rounding is symmetric about zero, so a half turn of the table changes
// nothing.
#pragma once

#include <array>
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
  const auto rest = static_cast<int>(way % full_turn);
  return rest < 0 ? rest + full_turn : rest;
}

struct Vector {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// The sine and cosine of each whole degree, times `sine_scale`.
extern const std::array<Vector, full_turn> headings;

inline Vector heading(std::int64_t way) { return headings[static_cast<std::size_t>(normalised(way))]; }

/// Where a move of that length ends, to the nearest tick each way.
inline Vector step(Ticks length, std::int64_t way) {
  const Vector unit = heading(way);
  return {divide_to_nearest(length * unit.x, sine_scale), divide_to_nearest(length * unit.y, sine_scale)};
}

/// How far an offset in ticks goes along a heading.
constexpr Fine along(Vector offset, Vector unit) { return 2 * (offset.x * unit.x + offset.y * unit.y); }

/// The same heading, a quarter turn clockwise.
constexpr Vector to_the_right(Vector unit) { return {unit.y, -unit.x}; }

/// To the nearest degree, for a vector of any size. 0 if it has none.
int direction(Vector vector);

/// Rounded down.
std::int64_t square_root(std::int64_t square);

}  // namespace drillbook::geometry
