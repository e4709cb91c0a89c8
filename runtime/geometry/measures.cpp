#include "runtime/geometry/measures.h"

#include <algorithm>
#include <bit>

namespace drillbook::geometry {
namespace {

/// By its power series, with 60 binary places. For 0 to 90 degrees.
constexpr std::int64_t acute_sine(int degrees) {
  constexpr Wide one = Wide{1} << 60;
  constexpr Wide pi = 0x3243'F6A8'885A'308D;
  const Wide angle = pi * degrees / half_turn;
  Wide sum = 0;
  Wide term = angle;
  for (Wide power = 1; term != 0; power += 2) {
    sum += term;
    term = -term * angle / one * angle / one / ((power + 1) * (power + 2));
  }
  return divide_to_nearest(static_cast<std::int64_t>(sum), static_cast<std::int64_t>(one / sine_scale));
}

constexpr Headings all_headings() {
  Headings all{};
  for (int way = 0; way < quarter_turn; ++way) {
    Vector unit{acute_sine(way), acute_sine(quarter_turn - way)};
    for (auto place = static_cast<std::size_t>(way); place < all.size(); place += quarter_turn) {
      all[place] = {static_cast<std::int32_t>(unit.x), static_cast<std::int32_t>(unit.y)};
      unit = to_the_right(unit);
    }
  }
  return all;
}

std::uint64_t magnitude(std::int64_t word) {
  const auto bits = static_cast<std::uint64_t>(word);
  return word < 0 ? 0 - bits : bits;
}

/// The direction of a vector with 0 <= east <= north: a binary search among the lines halfway between whole degrees.
int direction_in_octant(std::uint64_t east, std::uint64_t north) {
  constexpr int most_bits = 31;
  const int excess = std::max(0, static_cast<int>(std::bit_width(north)) - most_bits);
  const auto x = static_cast<std::int64_t>(east >> excess);
  const auto y = static_cast<std::int64_t>(north >> excess);
  int way = 0;
  for (int stride = 32; stride > 0; stride /= 2) {
    const Vector before = heading(way + stride - 1);
    const Vector after = heading(way + stride);
    way += stride * static_cast<int>(x * (before.y + after.y) > y * (before.x + after.x));
  }
  return way;
}

}  // namespace

constinit const Headings headings = all_headings();

int direction(Vector vector) {
  const std::uint64_t east = magnitude(vector.x);
  const std::uint64_t north = magnitude(vector.y);
  const int in_octant = direction_in_octant(std::min(east, north), std::max(east, north));
  const int acute = east <= north ? in_octant : quarter_turn - in_octant;
  const int eastward = vector.y < 0 ? half_turn - acute : acute;
  return normalised(vector.x < 0 ? -eastward : eastward);
}

}  // namespace drillbook::geometry
