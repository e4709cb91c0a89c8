// What spends a run's steps. Both sampling engines take their charges from here, so they run out at the same place.
// The rates make a step about ten nanoseconds of the interpreter's time, whatever it is spent on.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/sample/code.h"

namespace drillbook::sample {

inline constexpr std::size_t work_per_step = 6;

/// The work of an op, leaving out whatever grows with a list or a pool.
inline std::size_t work_of(Opcode code, std::size_t operand_count) {
  if (code == Opcode::gcd || code == Opcode::native) {
    return 24;
  }
  return code < Opcode::copy_list ? 1 : 4 + operand_count;
}

/// A call, or one turn of a loop, pays in advance for the longest way through its body. Inner loops and calls pay
/// for themselves.
inline std::int64_t steps_for_body(std::size_t work) { return static_cast<std::int64_t>(1 + work / work_per_step); }

inline constexpr std::size_t items_copied_per_step = 8;

inline std::int64_t steps_for_copying(std::size_t items) {
  return static_cast<std::int64_t>(items / items_copied_per_step);
}

/// One step or total of a draw that goes die by die, apart from its rolling.
inline std::int64_t steps_for_scoring(std::size_t groups, std::size_t listed_faces) {
  return static_cast<std::int64_t>(2 + groups * (4 + listed_faces) / 8);
}

/// Dice with many sides cost more, for they must be sorted. A draw from a table pays nothing for its dice.
inline std::int64_t steps_for_rolling(ir::Word dice, ir::Word sides) { return sides > 256 ? 8 * dice : dice; }

inline std::int64_t steps_for_fractions(std::size_t words) {
  return static_cast<std::int64_t>(100 + words * words / 16);
}

}  // namespace drillbook::sample
