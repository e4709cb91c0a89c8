#include "runtime/geometry/sliding.h"

namespace drillbook::geometry {
namespace {

/// Bases that were put flush may overlap by this much through rounding, and must still slide past each other.
constexpr Fine graze = 3 * fine_per_tick;

/// A slide seen along one axis, which is turned so that the slider does not go backwards.
struct Approach {
  Fine offset = 0;
  Fine reach = 0;
  Fine speed = 0;  ///< For each tick of the slide.
};

using Approaches = std::array<Approach, std::tuple_size_v<Axes>>;

Approach approach_along(const Axis& axis, int way) {
  const Fine speed = 2 * heading(way - axis.way).y;
  return {speed < 0 ? -axis.offset : axis.offset, axis.reach, std::abs(speed)};
}

/// A point of the slide, in ticks, as an exact fraction.
struct Moment {
  Fine distance = 0;
  Fine speed = 1;

  bool operator<(const Moment& other) const { return Wide{distance} * other.speed < Wide{other.distance} * speed; }
};

/// When the bases have come to overlap by `depth` along every axis on which the slider moves.
Moment entry(const Approaches& approaches, Fine depth) {
  Moment latest;
  for (const auto& [offset, reach, speed] : approaches) {
    if (speed > 0) {
      latest = std::max(latest, Moment{offset - reach + depth, speed});
    }
  }
  return latest;
}

/// Whether a slide without end would ever overlap by more than `depth`.
bool presses_in(const Approaches& approaches, Fine depth) {
  const Moment entered = entry(approaches, depth);
  return std::all_of(approaches.begin(), approaches.end(), [&](const Approach& approach) {
    const auto& [offset, reach, speed] = approach;
    return speed == 0 ? reach - std::abs(offset) > depth : entered < Moment{offset + reach - depth, speed};
  });
}

Fine penetration_after(Base a, const Base& b, int way, Ticks run) {
  const Vector move = step(run, way);
  a.centre = {a.centre.x + move.x, a.centre.y + move.y};
  return penetration(axes_of(a, b));
}

}  // namespace

[[gnu::flatten]] Ticks free_run(const Base& a, const Base& b, int way, Ticks most) {
  const Axes axes = axes_of(a, b);
  Approaches approaches;
  for (std::size_t index = 0; index < axes.size(); ++index) {
    const auto& [offset, reach, speed] = approaches[index] = approach_along(axes[index], way);
    const bool stays_clear = offset < -reach || offset - speed * most > reach;
    if (stays_clear) {
      return most;
    }
  }
  const Fine allowed = std::max(graze, penetration(axes));
  Ticks run = most;
  if (presses_in(approaches, allowed)) {
    const Moment contact = entry(approaches, 0);
    run = std::min(most, divide_to_nearest(contact.distance, contact.speed));
  }
  // The end of a slide is rounded to whole ticks. If that would take it too deep, a point just short of it is rounded
  // the other way. Without this, many slides along an edge could creep into it.
  while (run > 0 && penetration_after(a, b, way, run) > allowed) {
    --run;
  }
  return run;
}

}  // namespace drillbook::geometry
