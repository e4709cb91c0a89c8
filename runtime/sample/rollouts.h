// Plays out imagined games from a searched decision. See runtime/ir/search.h.
#pragma once

#include <cstdint>
#include <variant>

#include "runtime/sample/machine.h"
#include "runtime/sample/stream.h"

namespace drillbook::sample {

struct Rollout {
  ir::Word score = 0;
  std::int64_t steps_left = 0;
};

class Rollouts {
 public:
  virtual ~Rollouts() = default;

  /// Runs a copy of a machine that has paused at a `choose` to the end, with this answer and these dice.
  virtual std::variant<Rollout, Fault> play_out(const Machine& paused, ir::Word answer, Stream dice) = 0;
};

}  // namespace drillbook::sample
