// How control passes from one op of flat code to another.
#pragma once

#include "runtime/sample/code.h"

namespace drillbook::sample {

/// Whether it may go to its `target`, within its own function.
inline bool is_jump(const Op& op) {
  return op.code == Opcode::jump || op.code == Opcode::jump_unless || op.code == Opcode::count_on;
}

inline bool has_target(const Op& op) { return is_jump(op) || op.code == Opcode::call; }

/// Whether the op, which stands at this address, ends a turn of a loop.
inline bool jumps_back(const Op& op, Address address) { return is_jump(op) && op.target <= address; }

/// Whether the op after this one can come next.
inline bool runs_on(const Op& op) {
  return op.code != Opcode::jump && op.code != Opcode::go_back && op.code != Opcode::fail && op.code != Opcode::finish;
}

}  // namespace drillbook::sample
