#include "tests/geometry/plain.h"

namespace drillbook::tests {
namespace {

using plain::Real;

/// Half a tick for rounding, and a little for the sines.
constexpr Real rounding = 0.56;

TEST_CASE("Steps are rounded to the nearest tick in every direction") {
  for (Word way = -360; way <= 360; ++way) {
    for (const Word length : {0, 1, 7, -1234, 10'000'000}) {
      CAPTURE(way, length);
      const plain::Point end = plain::stride(static_cast<Real>(length), way);
      REQUIRE(std::abs(call("east", length, way) - end.real()) <= rounding);
      REQUIRE(std::abs(call("north", length, way) - end.imag()) <= rounding);
    }
    REQUIRE(call("direction", call("east", 1000, way), call("north", 1000, way)) == (way + 360) % 360);
  }
}

TEST_CASE("Directions are rounded to the nearest degree") {
  Cases cases;
  for (int round = 0; round < 5000; ++round) {
    const Word most = Word{1} << cases.between(1, 61);
    const Word x = cases.between(-most, most);
    const Word y = cases.between(-most, most);
    const Word way = call("direction", x, y);
    CAPTURE(x, y, way);
    REQUIRE((way >= 0 && way < 360));
    REQUIRE(plain::angle_between(way, plain::direction(plain::point(x, y))) <= 0.50001);
  }
}

TEST_CASE("Reach is to the furthest corner") {
  for_pairs(2000, [](Cases& cases, const Shape& a, const Shape&) {
    const Word way = cases.way();
    const Real furthest = plain::furthest(plain::corners(a, -plain::point(a.x, a.y)), plain::stride(1, way));
    REQUIRE(std::abs(call("reach", a, way) - furthest) <= rounding);
  });
}

TEST_CASE("Gap, overlap and bearing agree with trying every corner and edge") {
  for_pairs(5000, [](Cases&, const Shape& a, const Shape& b) {
    const plain::Point link = plain::link(a, b);
    const Word gap = call("gap", a, b);
    REQUIRE(std::abs(gap - std::abs(link)) <= rounding);
    REQUIRE(std::abs(call("overlap", a, b) - std::max<Real>(0, plain::overlap(a, b))) <= rounding);
    REQUIRE(call("gap", b, a) == gap);
    REQUIRE(call("overlap", b, a) == call("overlap", a, b));
    const Real way = plain::direction(gap > 0 ? link : plain::point(b.x - a.x, b.y - a.y));
    REQUIRE(plain::angle_between(call("bearing", a, b), way) <= 0.501 + (gap > 0 ? Real{2} / gap : 0));
  });
}

TEST_CASE("Bases that only touch have no gap and no overlap") {
  const Shape line{0, 0, 0, 4000, 2000};
  for (const Shape& other : {Shape{500, 2000, 180, 4000, 2000}, Shape{3000, 3000, 90, 4000, 2000}, Shape{2000, 0}}) {
    CHECK(call("gap", line, other) == 0);
    CHECK(call("overlap", line, other) == 0);
  }
  CHECK(call("gap", line, Shape{2300, 1400}) == 500);
  CHECK(call("bearing", Shape{5, 5, 70}, Shape{5, 5, 10}) == 70);
}

TEST_CASE("Arcs agree with a search of the target's outline") {
  int inside = 0;
  int outside = 0;
  for_pairs(2000, [&](Cases& cases, const Shape& a, const Shape& b) {
    const Word spread = cases.one_in(2) ? 45 * cases.between(0, 2) : cases.between(0, 90);
    const Real depth = plain::depth_in_arc(a, b, spread);
    CAPTURE(spread, depth);
    if (std::abs(depth) > 2) {
      REQUIRE(call("in_arc", a, b, spread) == (depth > 0 ? 1 : 0));
      ++(depth > 0 ? inside : outside);
    }
    REQUIRE(call("in_arc", a, b, 91) == 1);
  });
  CHECK(std::min(inside, outside) > 500);
}

TEST_CASE("A neighbour in the same line is never ahead") {
  for (Word facing = 0; facing < 360; ++facing) {
    const Shape unit{0, 0, facing, 4000, 2000};
    const Shape neighbour = stepped(unit, facing + 90, 4100);
    REQUIRE(call("in_arc", unit, neighbour, 90) == 0);
    REQUIRE(call("in_arc", unit, stepped(neighbour, facing, 5), 90) == 1);
  }
}

TEST_CASE("Crossings agree with counting points along the line") {
  constexpr int samples = 1000;
  int crossed = 0;
  for_pairs(1000, [&](Cases& cases, const Shape& from, const Shape& b) {
    const Shape to = stepped(b, cases.way(), cases.between(0, b.width));
    const plain::Point start = plain::point(from.x, from.y);
    const plain::Point end = plain::point(to.x, to.y);
    const Word length = call("crossing", from.x, from.y, to.x, to.y, b);
    CAPTURE(to);
    REQUIRE(std::abs(length - plain::crossing(start, end, b, samples)) <= 1 + 2 * std::abs(end - start) / samples);
    REQUIRE(std::abs(length - call("crossing", to.x, to.y, from.x, from.y, b)) <= 1);
    crossed += length > 0 ? 1 : 0;
  });
  CHECK(crossed > 500);
}

TEST_CASE("Crossings are exact to the tick") {
  const Shape wood{0, 0, 0, 600, 8000};
  CHECK(call("crossing", -3'000'000, -4'000'000, 3'000'000, 4'000'000, wood) == 1000);
  CHECK(call("crossing", 0, 0, 0, 9000, wood) == 4000);
  CHECK(call("crossing", 300, -9000, 300, 9000, wood) == 8000);
  CHECK(call("crossing", 301, -9000, 301, 9000, wood) == 0);
  CHECK(call("crossing", 10, 10, 10, 10, wood) == 0);
}

}  // namespace
}  // namespace drillbook::tests
