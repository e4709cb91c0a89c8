// What must be known of the whole program before any one function is translated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/sample/code.h"

namespace drillbook::jit {

/// Where compiled code keeps a slot's word.
enum class Home : std::uint8_t {
  memory,  // Among the machine's words.
  local,   // No other function sees it, and it outlives no call: LLVM may keep it in a register.
  value,   // As `local`, and written at one place that all its reads must pass. LLVM need not work that out, slowly.
};

struct Survey {
  std::vector<std::size_t> functions;  // Those that the entry reaches, itself first.
  std::vector<bool> is_target;         // By address: whether anything jumps there.
  std::vector<bool> is_doomed;         // By address: whether it leads straight to a `fail`, or is one.
  std::vector<bool> is_last_copy;      // By address: see last_copies.h.
  std::vector<Home> homes;             // By slot.
  std::vector<std::vector<sample::Address>> resume_points;  // By function.
  std::vector<sample::Slot> eldest_siblings;                // By variable: see sibling_lists.h.
  std::size_t op_count = 0;
  std::size_t most_ops_in_a_function = 0;
  bool needs_interpreter = false;
};

Survey survey(const sample::Code& code);

}  // namespace drillbook::jit
