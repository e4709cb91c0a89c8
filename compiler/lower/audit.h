// Finds the modifiers that a cap swallows, by working a value out again without each in turn.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler/lower/lowering.h"

namespace drillbook::lower {

class Audit {
 public:
  /// One occasion of a modifier.
  struct Entry {
    const check::Modifier* modifier;
    Operand is_in_force;
    Value amount;
  };

  Audit(Lowering& l, const check::Routine& routine) : l_(l), routine_(routine) {}

  /// Goes before the modifier's guard, and `record` within it.
  void expect(const check::Modifier& modifier);
  void record(std::size_t occasion, const Value& amount);
  void record_final(const check::Modifier& modifier, Operand wins);
  void judge(const Value& start) const;

 private:
  Value uncapped(const Value& start, const check::Modifier* left_out) const;
  /// Sets `cap` to the position of each entry that bites.
  Value capped(const Value& number, Operand cap) const;
  void judge(const Value& start, const check::Modifier& modifier) const;

  Lowering& l_;
  const check::Routine& routine_;
  std::vector<Entry> entries_;
  std::size_t first_occasion_ = 0;
};

}  // namespace drillbook::lower
