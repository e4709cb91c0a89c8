#include "runtime/geometry/distance.h"

namespace drillbook::geometry {
namespace {

/// As small a part of a tick as lets the square of any distance fit in a word.
constexpr std::int64_t parts_per_tick = 64;
constexpr Fine fine_per_part = fine_per_tick / parts_per_tick;

/// The shortest way from a base to a point, as that base sees it, in parts of a tick.
struct Link {
  Vector vector;
  std::int64_t square = 0;
};

std::int64_t parts_beyond(Fine position, Ticks size) {
  const auto beyond = static_cast<std::uint64_t>(std::max<Fine>(0, std::abs(position) - size * sine_scale));
  return static_cast<std::int64_t>(beyond / fine_per_part);
}

Link link_to_point(const Base& from, Fine x, Fine y) {
  const Vector parts{parts_beyond(x, from.width), parts_beyond(y, from.depth)};
  return {{x < 0 ? -parts.x : parts.x, y < 0 ? -parts.y : parts.y}, parts.x * parts.x + parts.y * parts.y};
}

Link shorter(const Link& first, const Link& second) {
  return {second.square < first.square ? second.vector : first.vector, std::min(first.square, second.square)};
}

Link link_to_nearest_corner(const Base& from, const Base& to) {
  const Vector centre = as_seen_by(from, offset_between(from.centre, to.centre));
  const Vector ahead = heading(to.facing - from.facing);
  const Vector right = to_the_right(ahead);
  const auto corner = [&](Ticks width, Ticks depth) {
    return link_to_point(from, centre.x + width * right.x + depth * ahead.x,
                         centre.y + width * right.y + depth * ahead.y);
  };
  return shorter(shorter(corner(to.width, to.depth), corner(to.width, -to.depth)),
                 shorter(corner(-to.width, to.depth), corner(-to.width, -to.depth)));
}

/// The shortest way from a to b, as seen by one who has this facing.
struct Separation {
  Link link;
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
  return {shorter(out, back), back.square < out.square ? b.facing + half_turn : a.facing};
}

}  // namespace

// Flattening lets the compiler share work between the steps, and drop the directions that a gap does not need.
[[gnu::flatten]] Ticks gap(const Base& a, const Base& b) {
  return divide_to_nearest(square_root(separation(a, b).link.square), parts_per_tick);
}

[[gnu::flatten]] Ticks overlap(const Base& a, const Base& b) {
  return to_ticks(std::max<Fine>(0, penetration(axes_of(a, b))));
}

[[gnu::flatten]] int bearing(const Base& a, const Base& b) {
  constexpr std::int64_t least_gap = parts_per_tick / 2;
  const auto [link, facing] = separation(a, b);
  if (link.square >= least_gap * least_gap) {
    return normalised(facing + direction(link.vector));
  }
  const Vector offset = offset_between(a.centre, b.centre);
  return offset.x == 0 && offset.y == 0 ? a.facing : direction(offset);
}

}  // namespace drillbook::geometry
