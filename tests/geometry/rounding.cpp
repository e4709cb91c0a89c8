#include <catch2/catch.hpp>

#include <cstdint>
#include <limits>

#include "runtime/geometry/measures.h"

namespace drillbook::tests {
namespace {

TEST_CASE("A square root is rounded down exactly, even where a double cannot hold the square") {
  constexpr std::int64_t largest_root = 3'037'000'499;  // Of 2^63 - 1.
  for (std::int64_t root = largest_root; root > 0; root -= 1 + root / 100) {
    CAPTURE(root);
    REQUIRE(geometry::square_root(root * root) == root);
    REQUIRE(geometry::square_root(root * root - 1) == root - 1);
  }
  CHECK(geometry::square_root(std::numeric_limits<std::int64_t>::max()) == largest_root);
}

}  // namespace
}  // namespace drillbook::tests
