// The outcomes of draws, remembered by the values that each draw reads.
#pragma once

#include <deque>

#include "runtime/exact/crowd.h"
#include "runtime/exact/views.h"
#include "runtime/sample/machine.h"

namespace drillbook::exact {

template <class Number>
class Draws {
 public:
  explicit Draws(Budget& budget) : budget_(budget), keys_(budget), memory_(budget) {}

  /// For the draw at which the machine has paused. The result lasts until the next call.
  const Crowd<Number>& outcomes(const sample::Machine& machine, Views& views);

 private:
  Crowd<Number> work_out(const sample::Machine& machine, const Words* boundaries);

  Budget& budget_;
  WordsTable keys_;
  std::deque<Crowd<Number>> known_;  // By key.
  Holding memory_;
  double known_bytes_ = 0;
  Words key_;
};

/// Finishes the draw at which the machine has paused, with one of its outcomes.
void take_outcome(WordSpan outcome, sample::Machine& machine);

}  // namespace drillbook::exact
