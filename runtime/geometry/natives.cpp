#include "runtime/geometry/natives.h"

#include "runtime/geometry/distance.h"
#include "runtime/geometry/sight.h"
#include "runtime/geometry/sliding.h"

namespace drillbook::geometry {
namespace {

using Word = std::int64_t;

/// As std::clamp, but with one test for the usual case.
Word held_within(Word word, Word least, Word most) {
  const auto above_least = [&](Word each) {
    return static_cast<std::uint64_t>(each) - static_cast<std::uint64_t>(least);
  };
  if (above_least(word) <= above_least(most)) [[likely]] {
    return word;
  }
  return word < least ? least : most;
}

Ticks length_of(Word word) { return held_within(word, -longest, longest); }
Ticks size_of(Word word) { return held_within(word, 0, longest); }
[[gnu::always_inline]] inline Vector point_at(const Word* words) { return {length_of(words[0]), length_of(words[1])}; }
[[gnu::always_inline]] inline Base base_at(const Word* words) {
  return {point_at(words), normalised(words[2]), size_of(words[3]), size_of(words[4])};
}

constexpr std::size_t one_base = 5;
constexpr std::size_t two_bases = 2 * one_base;

constexpr auto all_natives = std::to_array<Native>({
    {"gap", two_bases, [](const Word* in) -> Word { return gap(base_at(in), base_at(in + one_base)); }},
    {"overlap", two_bases, [](const Word* in) -> Word { return overlap(base_at(in), base_at(in + one_base)); }},
    {"bearing", two_bases, [](const Word* in) -> Word { return bearing(base_at(in), base_at(in + one_base)); }},
    {"direction", 2, [](const Word* in) -> Word { return direction({in[0], in[1]}); }},
    {"east", 2, [](const Word* in) -> Word { return step(length_of(in[0]), normalised(in[1])).x; }},
    {"north", 2, [](const Word* in) -> Word { return step(length_of(in[0]), normalised(in[1])).y; }},
    {"reach", one_base + 1,
     [](const Word* in) -> Word { return to_ticks(reach(base_at(in), normalised(in[one_base]))); }},
    {"in_arc", two_bases + 1,
     [](const Word* in) -> Word { return in_arc(base_at(in), base_at(in + one_base), in[two_bases]) ? 1 : 0; }},
    {"crossing", 4 + one_base,
     [](const Word* in) -> Word { return crossing(point_at(in), point_at(in + 2), base_at(in + 4)); }},
    {"free_run", two_bases + 2,
     [](const Word* in) -> Word {
       return free_run(base_at(in), base_at(in + one_base), normalised(in[two_bases]), size_of(in[two_bases + 1]));
     }},
});

}  // namespace

std::span<const Native> natives() { return all_natives; }

}  // namespace drillbook::geometry
