// The ways in which a caller can watch or steer a single run.
#pragma once

#include <span>

#include "runtime/dice/pool.h"

namespace drillbook::sample {

using dice::Pool;

/// What one step of a draw did.
struct DiceEvent {
  ir::Site site;
  ir::Step::Kind kind;
  ir::Die die;
  std::span<const ir::Word> rolled;   // In the order rolled.
  std::span<const ir::Word> removed;  // Those that a reroll, drop, highest or lowest took away, lowest first.
  const Pool& pool;                   // As the step left it.
};

class Listener {
 public:
  virtual ~Listener() = default;

  virtual void note(ir::Site site, const Words& words) = 0;
  /// A fused draw that is taken from a table has no dice to tell of.
  virtual void dice(const DiceEvent& event) = 0;
};

/// Decides how every die falls, for a caller that wants to try each way in turn.
class DiceSource {
 public:
  virtual ~DiceSource() = default;

  /// Which of a die's equally likely sides comes up, from 0 to `sides` - 1.
  virtual ir::Word pick(ir::Word sides) = 0;
};

}  // namespace drillbook::sample
