// What every engine is given, and how a run ends.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/ir/ir.h"

namespace drillbook {

/// Operands laid end to end: a word as itself, a list as its length and then its items, a pool as its sorted list.
using Words = std::vector<ir::Word>;

struct Limits {
  std::int64_t steps = 100'000'000;  // Loops, calls, dice and copied items all spend steps, so every run ends.
  std::int64_t pool_dice = 1'000'000;
  std::int64_t list_items = 1'000'000;
  std::int64_t solver_states = 10'000'000;
  std::int64_t solver_bytes = std::int64_t{1} << 30;
  std::int64_t instructions = 1'000'000;
};

struct Fault {
  enum class Kind : std::uint8_t {
    failed,  // A Fail instruction; `words` are its operands.
    overflow,
    division_by_zero,
    outside_list,
    too_many_steps,
    too_many_dice,
    too_many_items,
    never_ends,       // The solver proved that some runs loop for ever.
    too_many_states,  // The solver's budgets.
    too_much_memory,
    dice_missing,     // Scripted dice ran out; `words` is the die wanted.
    dice_left_over,   // `words` are the unused faces.
    face_impossible,  // `words` are the scripted face and the die.
    interrupted,
  };
  Kind kind = Kind::failed;
  ir::Site site{};
  Words words;
};

}  // namespace drillbook
