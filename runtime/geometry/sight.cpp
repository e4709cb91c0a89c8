#include "runtime/geometry/sight.h"

namespace drillbook::geometry {
namespace {

/// A neighbour in the same line is not ahead, however its position was rounded.
constexpr Fine least_lead = 2 * fine_per_tick;

/// How far all of b lies beyond a's front edge, in the direction that is `turn` from a's facing.
Fine clearance(const Base& a, const Base& b, int turn) {
  const int way = a.facing + turn;
  const Vector unit = heading(turn);
  const Fine front_edge = a.depth * unit.y + a.width * std::abs(unit.x);
  return along(offset_between(a.centre, b.centre), heading(way)) - reach(b, way) - front_edge;
}

constexpr std::int64_t whole_line = std::int64_t{1} << 30;

/// A part of a line, from 0 to `whole_line`.
struct Stretch {
  std::int64_t first = 0;
  std::int64_t last = whole_line;
};

bool passes_outside(Fine from, Fine to, Fine half) { return std::min(from, to) > half || std::max(from, to) < -half; }

/// The part of a line that is within `half` of zero, for a line that does not pass outside.
Stretch stretch_within(Fine from, Fine to, Fine half) {
  if (to < from) {
    from = -from;
    to = -to;
  }
  const auto share = [&](Fine at) { return static_cast<std::int64_t>(Wide{at - from} * whole_line / (to - from)); };
  return {from < -half ? share(-half) : 0, to > half ? share(half) : whole_line};
}

}  // namespace

[[gnu::flatten]] bool in_arc(const Base& a, const Base& b, std::int64_t spread) {
  if (spread > quarter_turn) {
    return true;
  }
  if (clearance(a, b, half_turn) > -least_lead) {
    return false;
  }
  // The arc and b are convex, so if they are apart then a side of one of them parts them. The arc has no end in any
  // direction that is less than `outward` from a's facing.
  const int outward = quarter_turn + static_cast<int>(std::max<std::int64_t>(spread, 0));
  const auto parts_them = [&](int turn) {
    return turn >= outward && turn <= full_turn - outward && clearance(a, b, turn) > fine_per_tick / 2;
  };
  const int side = normalised(b.facing - a.facing) % quarter_turn;
  return !parts_them(outward) && !parts_them(full_turn - outward) && !parts_them(side + quarter_turn) &&
         !parts_them(side + half_turn);
}

[[gnu::flatten]] Ticks crossing(Vector from, Vector to, const Base& base) {
  const Vector start = as_seen_by(base, offset_between(base.centre, from));
  const Vector end = as_seen_by(base, offset_between(base.centre, to));
  const Vector half{base.width * sine_scale, base.depth * sine_scale};
  if (passes_outside(start.x, end.x, half.x) || passes_outside(start.y, end.y, half.y)) {
    return 0;
  }
  const Stretch across = stretch_within(start.x, end.x, half.x);
  const Stretch ahead = stretch_within(start.y, end.y, half.y);
  const std::int64_t share = std::min(across.last, ahead.last) - std::max(across.first, ahead.first);
  if (share <= 0) {
    return 0;
  }
  constexpr std::int64_t parts_per_tick = 16;
  const Vector line = offset_between(from, to);
  const std::int64_t length = square_root((line.x * line.x + line.y * line.y) * parts_per_tick * parts_per_tick);
  return divide_to_nearest(length * share, whole_line * parts_per_tick);
}

}  // namespace drillbook::geometry
