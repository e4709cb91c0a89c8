// Slow, plain geometry in long doubles, on corners and edges, to check the runtime's against.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

#include "tests/geometry/cases.h"

namespace drillbook::tests::plain {

using Real = long double;
/// East is the real part and north the imaginary.
using Point = std::complex<Real>;
using Corners = std::array<Point, 4>;

inline constexpr Real degree = std::numbers::pi_v<Real> / 180;
inline constexpr Real endless = std::numeric_limits<Real>::infinity();

inline Point point(Word x, Word y) { return {static_cast<Real>(x), static_cast<Real>(y)}; }
inline Point stride(Real length, Word way) { return std::polar<Real>(1, (90 - way) * degree) * length; }
inline Real dot(Point a, Point b) { return a.real() * b.real() + a.imag() * b.imag(); }
inline Real direction(Point vector) { return std::atan2(vector.real(), vector.imag()) / degree; }
inline Real angle_between(Real one, Real other) { return std::abs(std::remainder(one - other, Real{360})); }

/// Clockwise from the front left.
inline Corners corners(const Shape& shape, Point shift = {}) {
  const Point centre = point(shape.x, shape.y) + shift;
  const Point ahead = stride(shape.depth / Real{2}, shape.facing);
  const Point right = stride(shape.width / Real{2}, shape.facing + 90);
  return {centre + ahead - right, centre + ahead + right, centre - ahead + right, centre - ahead - right};
}

inline Real furthest(const Corners& all, Point unit) {
  return std::max({dot(all[0], unit), dot(all[1], unit), dot(all[2], unit), dot(all[3], unit)});
}

/// The least push that parts them, among the directions of their sides. Negative if they are apart.
inline Real overlap(const Shape& a, const Shape& b, Point shift_of_a = {}) {
  const Corners of_a = corners(a, shift_of_a);
  const Corners of_b = corners(b);
  Real least = endless;
  for (const Word facing : {a.facing, b.facing}) {
    Point unit = stride(1, facing);
    for (int side = 0; side < 4; ++side, unit *= Point{0, 1}) {
      least = std::min(least, furthest(of_a, unit) + furthest(of_b, -unit));
    }
  }
  return least;
}

inline Point nearest_on_edge(Point start, Point end, Point to) {
  const Point edge = end - start;
  return edge == Point{} ? start : start + edge * std::clamp<Real>(dot(to - start, edge) / std::norm(edge), 0, 1);
}

/// The shortest way from a to b, by trying every corner against every edge.
inline Point link(const Shape& a, const Shape& b) {
  if (overlap(a, b) >= 0) {
    return {};
  }
  const Corners of_a = corners(a);
  const Corners of_b = corners(b);
  Point shortest = endless;
  for (std::size_t edge = 0; edge < 4; ++edge) {
    const std::size_t next = (edge + 1) % 4;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      for (const Point way : {nearest_on_edge(of_b[edge], of_b[next], of_a[corner]) - of_a[corner],
                              of_b[corner] - nearest_on_edge(of_a[edge], of_a[next], of_b[corner])}) {
        shortest = std::norm(way) < std::norm(shortest) ? way : shortest;
      }
    }
  }
  return shortest;
}

/// Where in 0 to 1 a concave function is highest, by ternary search.
template <class Function>
Real peak_of(Function function) {
  Real low = 0;
  Real high = 1;
  for (int round = 0; round < 50; ++round) {
    const Real third = (high - low) / 3;
    if (function(low + third) < function(high - third)) {
      low += third;
    } else {
      high -= third;
    }
  }
  return low;
}

/// How far the point of b that is furthest inside a's arc lies within it. Negative if none is inside. Such a point is
/// on b's outline, since the arc has no end.
inline Real depth_in_arc(const Shape& a, const Shape& b, Word spread) {
  const Corners of_a = corners(a);
  const Corners of_b = corners(b);
  const Point ahead = stride(1, a.facing);
  const Point from_left = stride(1, a.facing - spread + 90);
  const Point from_right = stride(1, a.facing + spread - 90);
  Real deepest = -endless;
  for (std::size_t edge = 0; edge < 4; ++edge) {
    const auto depth_at = [&](Real share) {
      const Point at = of_b[edge] + (of_b[(edge + 1) % 4] - of_b[edge]) * share;
      return std::min({dot(at - of_a[0], ahead), dot(at - of_a[0], from_left), dot(at - of_a[1], from_right)});
    };
    deepest = std::max(deepest, depth_at(peak_of(depth_at)));
  }
  return deepest;
}

/// By counting evenly spaced points of the line. It is out by two spaces at most.
inline Real crossing(Point from, Point to, const Shape& shape, int samples) {
  const Point ahead = stride(1, shape.facing);
  const Point right = stride(1, shape.facing + 90);
  const Point start = from - point(shape.x, shape.y);
  int inside = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Point at = start + (to - from) * ((sample + Real{0.5}) / samples);
    inside += 2 * std::abs(dot(at, ahead)) <= shape.depth && 2 * std::abs(dot(at, right)) <= shape.width ? 1 : 0;
  }
  return std::abs(to - from) * inside / samples;
}

/// The greatest overlap at any point of a slide.
inline Real deepest_overlap(const Shape& a, const Shape& b, Word way, Word length) {
  const Point slide = stride(static_cast<Real>(length), way);
  const auto overlap_at = [&](Real share) { return overlap(a, b, slide * share); };
  return overlap_at(peak_of(overlap_at));
}

}  // namespace drillbook::tests::plain
