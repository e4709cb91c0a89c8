#include "runtime/geometry/distance.h"

#include <limits>

namespace drillbook::geometry {
namespace {

/// As small a part of a tick as lets the square of any distance fit in a word.
constexpr std::int64_t parts_per_tick = 64;
constexpr Fine fine_per_part = fine_per_tick / parts_per_tick;

/// The shortest way from a base to a point, as that base sees it, in parts of a tick.
struct Link {
  Vector vector;
  std::int64_t square = std::numeric_limits<std::int64_t>::max();
};

std::int64_t parts_beyond(Fine position, Ticks size) {
  const Fine half = size * sine_scale;
  return (position - std::clamp(position, -half, half)) / fine_per_part;
}

Link link_to_point(const Base& from, Fine x, Fine y) {
  const Vector vector{parts_beyond(x, from.width), parts_beyond(y, from.depth)};
  return {vector, vector.x * vector.x + vector.y * vector.y};
}

Link link_to_nearest_corner(const Base& from, const Base& to) {
  const Vector centre = as_seen_by(from, offset_between(from.centre, to.centre));
  const Vector ahead = heading(to.facing - from.facing);
  const Vector right = to_the_right(ahead);
  Link nearest;
  for (const Ticks width : {to.width, -to.width}) {
    for (const Ticks depth : {to.depth, -to.depth}) {
      const Link link = link_to_point(from, centre.x + width * right.x + depth * ahead.x,
                                      centre.y + width * right.y + depth * ahead.y);
      nearest = link.square < nearest.square ? link : nearest;
    }
  }
  return nearest;
}

/// The shortest way from a to b, as seen by one who has this facing.
struct Separation {
  Link link{.vector = {}, .square = 0};
  int facing = 0;
};

bool is_point(const Base& base) { return base.width == 0 && base.depth == 0; }

Link link_to_centre(const Base& from, const Base& to) {
  const Vector centre = as_seen_by(from, offset_between(from.centre, to.centre));
  return link_to_point(from, centre.x, centre.y);
}

Separation separation(const Base& a, const Base& b) {
  // A point's facing plays no part, so that the gap is the same from either end.
  if (is_point(b)) {
    const Base from = is_point(a) ? Base{a.centre} : a;
    return {link_to_centre(from, b), from.facing};
  }
  if (is_point(a)) {
    return {link_to_centre(b, a), b.facing + half_turn};
  }
  if (penetration(axes_of(a, b)) >= 0) {
    return {};
  }
  // Of the closest points of two rectangles that are apart, one is a corner.
  const Link out = link_to_nearest_corner(a, b);
  const Link back = link_to_nearest_corner(b, a);
  return out.square <= back.square ? Separation{out, a.facing} : Separation{back, b.facing + half_turn};
}

}  // namespace

Ticks gap(const Base& a, const Base& b) {
  return divide_to_nearest(square_root(separation(a, b).link.square), parts_per_tick);
}

Ticks overlap(const Base& a, const Base& b) { return to_ticks(std::max<Fine>(0, penetration(axes_of(a, b)))); }

int bearing(const Base& a, const Base& b) {
  constexpr std::int64_t least_gap = parts_per_tick / 2;
  const auto [link, facing] = separation(a, b);
  if (link.square >= least_gap * least_gap) {
    return normalised(facing + direction(link.vector));
  }
  const Vector offset = offset_between(a.centre, b.centre);
  return offset.x == 0 && offset.y == 0 ? a.facing : direction(offset);
}

}  // namespace drillbook::geometry
