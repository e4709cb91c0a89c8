// What some ops, and all that they call, do with each slot.
//
// A slot that is live before them is an input if its value has a say in what happens. Otherwise it is at most copied
// and added to, and every slot that comes from it holds its value plus an amount that does not depend on it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/sample/code.h"

namespace drillbook::exact {

class Footprint {
 public:
  Footprint(const sample::Code& code, dice::Budget& budget);

  /// Before any op is added.
  void add_live(std::span<const sample::Slot> slots);
  /// In the order of their addresses.
  void add(sample::Address address);

  bool is_input(sample::Slot slot) const { return uses_[slot].is_input; }
  bool changes(sample::Slot slot) const { return uses_[slot].is_written; }

  /// The live slot, other than an input, that this one comes from. A live slot comes from itself.
  std::optional<sample::Slot> origin(sample::Slot slot) const;

  std::size_t inputs() const { return inputs_; }
  /// Whether a slot became an input only after it had been added to.
  bool has_read_a_tally() const { return has_read_a_tally_; }
  bool has_open_loop() const { return has_open_loop_; }

 private:
  struct Use {
    sample::Slot origin = 0;
    bool has_origin = false;
    bool is_written = false;
    bool is_input = false;
  };

  void depend_on(sample::Slot slot);
  void write(sample::Slot slot, std::optional<sample::Slot> source);

  const sample::Code& code_;
  dice::Budget& budget_;
  std::vector<Use> uses_;        // By slot.
  std::vector<bool> is_called_;  // By address.
  std::size_t inputs_ = 0;
  bool has_read_a_tally_ = false;
  bool has_open_loop_ = false;
};

}  // namespace drillbook::exact
