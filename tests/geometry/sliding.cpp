#include "tests/geometry/plain.h"

namespace drillbook::tests {
namespace {

using plain::Real;

constexpr Word graze = 3;

/// A base that faces the front edge of `wall`, and overlaps it by that much.
Shape pressed_against(const Shape& wall, Word overlap, Word width, Word depth) {
  return stepped({wall.x, wall.y, wall.facing + 180, width, depth}, wall.facing, (wall.depth + depth) / 2 - overlap);
}

TEST_CASE("A run passes through nothing, and stops only at what is in its way") {
  int stopped = 0;
  for_pairs(1000, [&](Cases& cases, const Shape& a, const Shape& b) {
    const Word way = cases.one_in(2) ? cases.way() : call("bearing", a, b) + cases.between(-60, 60);
    const Word most = cases.between(0, std::min<Word>(4'000'000, 2 * (std::abs(a.x - b.x) + std::abs(a.y - b.y))));
    const Word run = call("free_run", a, b, way, most);
    const Real allowed = std::max<Real>(graze, plain::overlap(a, b));
    CAPTURE(way, most, run);
    REQUIRE((run >= 0 && run <= most));
    REQUIRE(plain::deepest_overlap(a, b, way, run) <= allowed + 0.05);
    REQUIRE(plain::overlap(stepped(a, way, run), b) <= allowed + 0.05);
    if (run < most) {
      REQUIRE(plain::overlap(stepped(a, way, run), b) >= -1.5);
      // Either it would have gone deeper, or it was cut short for the sake of rounding.
      REQUIRE((most - run < 100 || plain::deepest_overlap(a, b, way, 20'000'000) > allowed - 0.05));
      stopped += run > 0 ? 1 : 0;
    }
  });
  CHECK(stopped > 100);
}

TEST_CASE("A run ends flush") {
  const Shape wall{0, 10'000, 0, 8000, 2000};
  CHECK(call("free_run", Shape{0, 0, 0, 4000, 2000}, wall, 0, 50'000) == 8000);
  CHECK(call("free_run", Shape{}, wall, 0, 50'000) == 9000);
  CHECK(call("free_run", Shape{}, wall, 0, 700) == 700);
  CHECK(call("free_run", Shape{}, wall, 0, -700) == 0);
  CHECK(call("free_run", Shape{0, 8000}, wall, 60, 50'000) == 2000);
  CHECK(call("free_run", Shape{6000, 0, 0, 4000, 2000}, wall, 0, 50'000) == 50'000);
  CHECK(call("free_run", Shape{5990, 0, 0, 4000, 2000}, wall, 0, 50'000) == 8000);
}

TEST_CASE("A base that is flush slides along or away, but not in") {
  for (Word facing = 0; facing < 360; ++facing) {
    const Shape wall{700, -300, facing, 40'000, 2000};
    for (const Word size : {0, 2000}) {
      for (const Word overlap : {-1, 0, 1, 60}) {
        const Shape a = pressed_against(wall, overlap, 2 * size, size);
        CAPTURE(wall, a);
        for (const Word turn : {-90, -89, 0, 45, 90}) {
          // Only a base that is already too deep is cut short by rounding.
          REQUIRE(call("free_run", a, wall, facing + turn, 5000) >= (overlap > graze ? 4900 : 5000));
        }
        REQUIRE(call("free_run", a, wall, facing + 180, 5000) <= 2);
        REQUIRE(call("free_run", a, wall, facing + 91, 5000) <= (overlap > graze ? 0 : 100));
      }
    }
  }
}

TEST_CASE("No number of slides creeps into a base") {
  Cases cases;
  for (Word facing = 0; facing < 90; ++facing) {
    const Shape wall{0, 0, facing, 4'000'000, 2000};
    for (const Word overlap : {0, 60}) {
      const Word size = 2000 * cases.between(0, 1);
      Shape a = pressed_against(wall, overlap, size, size);
      const Word allowed = std::max(graze, call("overlap", a, wall));
      // The same short step is rounded the same way each time, which is the worst case.
      const Word most = cases.between(1, 40);
      Word deepest = 0;
      for (int slide = 0; slide < 200; ++slide) {
        const Word way = facing + (cases.one_in(4) ? cases.between(91, 269) : 90);
        a = stepped(a, way, call("free_run", a, wall, way, most));
        deepest = std::max(deepest, call("overlap", a, wall));
      }
      CAPTURE(wall, a, most);
      REQUIRE(deepest <= allowed);
    }
  }
}

}  // namespace
}  // namespace drillbook::tests
