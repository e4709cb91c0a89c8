#include <array>
#include <limits>

#include "tests/geometry/cases.h"

namespace drillbook::tests {
namespace {

constexpr Word lowest = std::numeric_limits<Word>::min();
constexpr Word highest = std::numeric_limits<Word>::max();
constexpr Word longest = 10'000'000;

Shape half_turned(const Shape& shape) { return {-shape.x, -shape.y, shape.facing + 180, shape.width, shape.depth}; }

TEST_CASE("A half turn of the whole table changes nothing") {
  for_pairs(3000, [](Cases& cases, const Shape& a, const Shape& b) {
    const Shape c = half_turned(a);
    const Shape d = half_turned(b);
    const Word way = cases.way();
    const Word spread = cases.between(0, 90);
    CAPTURE(way, spread);
    REQUIRE(call("gap", a, b) == call("gap", c, d));
    REQUIRE(call("overlap", a, b) == call("overlap", c, d));
    REQUIRE((call("bearing", a, b) + 180) % 360 == call("bearing", c, d));
    REQUIRE((call("direction", a.x, a.y) + 180) % 360 == call("direction", c.x, c.y));
    REQUIRE(call("east", a.width, way) == -call("east", a.width, way + 180));
    REQUIRE(call("north", a.width, way) == -call("north", a.width, way + 180));
    REQUIRE(call("reach", a, way) == call("reach", c, way + 180));
    REQUIRE(call("in_arc", a, b, spread) == call("in_arc", c, d, spread));
    REQUIRE(call("crossing", a.x, a.y, b.y, b.x, b) == call("crossing", c.x, c.y, d.y, d.x, d));
    REQUIRE(call("free_run", a, b, way, a.width) == call("free_run", c, d, way + 180, a.width));
  });
}

TEST_CASE("Any words give an answer of a possible size") {
  const std::array extremes = std::to_array<Word>({lowest, lowest + 1, -longest, -1, 0, 1, 45, 90, longest, highest});
  Cases cases;
  for (const geometry::Native& native : geometry::natives()) {
    CAPTURE(native.name);
    REQUIRE(native.operands <= geometry::most_operands);
    const Word least = native.name == "east" || native.name == "north" ? -longest : 0;
    for (int round = 0; round < 5000; ++round) {
      std::vector<Word> words(native.operands);
      for (Word& word : words) {
        word = extremes.at(static_cast<std::size_t>(cases.between(0, std::ssize(extremes) - 1)));
      }
      const Word result = native.function(words.data());
      REQUIRE((result >= least && result < 3 * longest));
    }
  }
}

TEST_CASE("Positions and lengths are clamped to 100 metres") {
  // The diagonal of a 200 metre square is 282.84271 metres.
  CHECK(call("gap", Shape{lowest, lowest}, Shape{highest, highest}) == 28'284'271);
  CHECK(call("gap", Shape{0, 0, 0, lowest, -5}, Shape{30, 40}) == 50);
  CHECK(call("crossing", lowest, 0, highest, 0, Shape{0, 0, 0, highest, highest}) == longest);
  CHECK(call("free_run", Shape{}, Shape{0, -50}, 0, highest) == longest);
  CHECK(call("east", lowest, 90) == -longest);
  CHECK(call("direction", lowest, lowest) == 225);
  CHECK(call("direction", highest, 1) == 90);
  // 2^63 is 8 more than a multiple of 360.
  CHECK(call("east", 1000, lowest) == call("east", 1000, -8));
}

}  // namespace
}  // namespace drillbook::tests
