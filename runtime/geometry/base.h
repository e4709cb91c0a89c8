// A rectangle on the table, and how two of them lie along each of their sides' directions.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "runtime/geometry/measures.h"

namespace drillbook::geometry {

/// No position or size is beyond `longest`, no size is negative, and the facing is from 0 to 359.
struct Base {
  Vector centre;
  int facing = 0;
  Ticks width = 0;
  Ticks depth = 0;
};

constexpr Vector offset_between(Vector from, Vector to) { return {to.x - from.x, to.y - from.y}; }

/// An offset in ticks as the base sees it, in `Fine` lengths: x to its right and y ahead.
inline Vector as_seen_by(const Base& base, Vector offset) {
  const Vector ahead = heading(base.facing);
  return {along(offset, to_the_right(ahead)), along(offset, ahead)};
}

/// How far the base extends from its centre in that direction.
inline Fine reach(const Base& base, int way) {
  const Vector unit = heading(way - base.facing);
  return base.width * std::abs(unit.x) + base.depth * std::abs(unit.y);
}

/// Two bases seen along one direction.
struct Axis {
  int way = 0;
  Fine offset = 0;  ///< From the first centre to the second.
  Fine reach = 0;   ///< Of both together.
};

/// Two rectangles are apart if and only if they are apart along one of these.
using Axes = std::array<Axis, 4>;

inline Axes axes_of(const Base& a, const Base& b) {
  const Vector offset = offset_between(a.centre, b.centre);
  const Vector from_a = as_seen_by(a, offset);
  const Vector from_b = as_seen_by(b, offset);
  const Vector turn = heading(b.facing - a.facing);
  const std::int64_t sine = std::abs(turn.x);
  const std::int64_t cosine = std::abs(turn.y);
  return {{{a.facing, from_a.y, a.depth * sine_scale + b.width * sine + b.depth * cosine},
           {a.facing + quarter_turn, from_a.x, a.width * sine_scale + b.width * cosine + b.depth * sine},
           {b.facing, from_b.y, b.depth * sine_scale + a.width * sine + a.depth * cosine},
           {b.facing + quarter_turn, from_b.x, b.width * sine_scale + a.width * cosine + a.depth * sine}}};
}

/// The least distance that would part two bases. It is negative if they are apart.
inline Fine penetration(const Axes& axes) {
  const auto depth = [](const Axis& axis) { return axis.reach - std::abs(axis.offset); };
  return std::min({depth(axes[0]), depth(axes[1]), depth(axes[2]), depth(axes[3])});
}

}  // namespace drillbook::geometry
