// The geometry that a program can ask of the runtime, as pure functions of words.
//
// Lengths are in hundredths of a millimetre. x runs east and y north. A direction is in whole degrees, clockwise from
// north, and any word will do. A base is five words: the x and y of its centre, its facing, its width across that
// facing and its depth along it. A base of no size is a point. No function faults: positions and lengths are clamped to
// 100 metres, and a negative size counts as none. No result depends on floating point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace drillbook::geometry {

struct Native {
  std::string_view name;
  std::size_t operands;
  std::int64_t (*function)(const std::int64_t* operands);
};

inline constexpr std::size_t most_operands = 12;
/// No result is further from zero than this.
inline constexpr std::int64_t largest_result = std::int64_t{1} << 32;

/// gap(a, b)             the distance between the closest points of two bases; 0 if they touch or overlap
/// overlap(a, b)         the least distance that would part them; 0 if they are apart or only touch
/// bearing(a, b)         the direction from a to b between their closest points, or their centres if they touch,
///                       or a's facing if those are the same
/// direction(dx, dy)     0 to 359
/// east(length, way)     how far east that length goes in that direction; north(length, way) likewise
/// reach(a, way)         how far the base extends from its centre in that direction
/// in_arc(a, b, spread)  1 if any of b is ahead of a's front edge, between lines that leave its front corners at
///                       `spread` degrees outward from its facing. 90 is all that is ahead, and more is all round.
///                       Less than two ticks ahead counts as level.
/// crossing(x1, y1, x2, y2, b)  the length of the part of that line which lies within b or on its edge
/// free_run(a, b, way, most)    how far a can slide that way, up to `most`, before it presses into b. Sliding along or
///                              away from a base that it touches or overlaps is free, and so is grazing it by three
///                              ticks or less. A step of that length, by `east` and `north`, never ends deeper in b
///                              than those three ticks or than it began: it is cut a little short if rounding would do
///                              that.
std::span<const Native> natives();

}  // namespace drillbook::geometry
