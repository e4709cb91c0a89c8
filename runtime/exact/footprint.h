// What some ops, and all that they call, do with each slot.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/sample/code.h"

namespace drillbook::exact {

class Footprint {
 public:
  /// `live` is in ascending order, and must outlive this. It matters only to the last two questions.
  Footprint(const sample::Code& code, std::span<const sample::Slot> live, dice::Budget& budget);

  void add(sample::Address address);

  bool touches(sample::Slot slot) const { return uses_[slot] != 0; }
  bool changes(sample::Slot slot) const { return (uses_[slot] & (written | added_to)) != 0; }

  /// A tally is only ever added to, so its value has no say in what happens.
  bool is_tally(sample::Slot slot) const { return uses_[slot] == added_to; }

  /// How many of the live slots are touched, other than as tallies.
  std::size_t inputs() const { return inputs_; }
  bool has_read_a_tally() const { return has_read_a_tally_; }

 private:
  enum Use : std::uint8_t { read = 1, written = 2, added_to = 4 };

  void mark(sample::Slot slot, Use use);

  const sample::Code& code_;
  std::span<const sample::Slot> live_;
  dice::Budget& budget_;
  std::vector<std::uint8_t> uses_;  // By slot.
  std::vector<bool> is_called_;     // By address.
  std::size_t inputs_ = 0;
  bool has_read_a_tally_ = false;
};

}  // namespace drillbook::exact
