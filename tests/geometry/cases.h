// Seeded random bases, and calls of the geometry by name, as a program makes them.
#pragma once

#include <catch2/catch.hpp>
#include <cstdint>
#include <ostream>
#include <random>
#include <stdexcept>
#include <vector>

#include "runtime/geometry/natives.h"

namespace drillbook::tests {

using Word = std::int64_t;

struct Shape {
  Word x = 0;
  Word y = 0;
  Word facing = 0;
  Word width = 0;
  Word depth = 0;

  friend std::ostream& operator<<(std::ostream& out, const Shape& shape) {
    return out << '{' << shape.x << ", " << shape.y << ", " << shape.facing << ", " << shape.width << ", "
               << shape.depth << '}';
  }
};

inline void append(std::vector<Word>& words, Word word) { words.push_back(word); }
inline void append(std::vector<Word>& words, const Shape& shape) {
  words.insert(words.end(), {shape.x, shape.y, shape.facing, shape.width, shape.depth});
}

template <class... Operands>
Word call(std::string_view name, const Operands&... operands) {
  std::vector<Word> words;
  (append(words, operands), ...);
  for (const geometry::Native& native : geometry::natives()) {
    if (native.name == name && native.operands == words.size()) {
      return native.function(words.data());
    }
  }
  throw std::logic_error("no such function, or the wrong number of operands");
}

inline Shape stepped(Shape shape, Word way, Word length) {
  shape.x += call("east", length, way);
  shape.y += call("north", length, way);
  return shape;
}

class Cases {
 public:
  Word between(Word low, Word high) {
    return low + static_cast<Word>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool one_in(Word count) { return between(1, count) == 1; }

  /// Parallel and square edges are the hard cases, so they come up often.
  Word way() { return one_in(3) ? 45 * between(-8, 16) : between(-360, 720); }

  /// From a few millimetres to the size of the largest table.
  Word scale() { return one_in(8) ? 4'000'000 : one_in(4) ? 300 : 20'000; }

  Shape shape(Word scale) {
    const Word largest = one_in(8) ? 0 : 2 * scale;
    return {between(-scale, scale), between(-scale, scale), way(), between(0, largest), between(0, largest)};
  }

 private:
  std::mt19937_64 engine_{1861};
};

/// Calls `check(cases, a, b)` on that many pairs of bases.
template <class Check>
void for_pairs(int count, Check check) {
  Cases cases;
  for (int round = 0; round < count; ++round) {
    const Word scale = cases.scale();
    const Shape a = cases.shape(scale);
    const Shape b = cases.shape(scale);
    CAPTURE(a, b);
    check(cases, a, b);
  }
}

}  // namespace drillbook::tests
