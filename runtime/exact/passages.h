// A passage is the code from a draw to a later op that every run from there comes to, where that code reads only part
// of the state. It then does the same to every state that agrees in that part, and can be worked out once for them all.
#pragma once

#include <optional>
#include <vector>

#include "runtime/exact/places.h"

namespace drillbook::exact {

struct Passage {
  /// A word at the end that is one at the start, plus an amount that depends only on the inputs and the dice.
  struct Tally {
    sample::Slot slot;
    sample::Slot origin;
  };

  Place inputs;      // Its start, with only the slots that have a say in what it does.
  const Place* end;  // With only the slots that it changes.
  std::vector<Tally> tallies;
  std::vector<sample::Slot> origins;  // Of the tallies, and of all else that it adds to on the way.
};

class Passages {
 public:
  Passages(Places& places, dice::Budget& budget);

  /// Nothing if there is none worth remembering.
  std::optional<Passage> from(const Place& start);

 private:
  sample::Address furthest_end(sample::Address draw);

  Places& places_;
  const sample::Code& code_;
  dice::Holding memory_;

  // By address.
  std::vector<sample::Address> reach_;  // The furthest that an op jumps; for the head of a loop, the op after it.
  std::vector<sample::Address> ends_;   // Zero for none.
  std::vector<std::vector<sample::Slot>> live_;
};

}  // namespace drillbook::exact
