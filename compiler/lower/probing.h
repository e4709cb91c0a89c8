// Writes the notes that probe.h describes. Nothing here emits anything for an ordinary program.
#pragma once

#include <utility>

#include "compiler/lower/probe.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {

/// While it lasts, code is written without probes: it is not the rules at work, or is beside the point.
class Unprobed {
 public:
  explicit Unprobed(Lowering& l, bool applies = true)
      : l_(l), outer_(std::exchange(l.probes, applies ? nullptr : l.probes)) {}
  Unprobed(const Unprobed&) = delete;
  Unprobed& operator=(const Unprobed&) = delete;
  ~Unprobed() { l_.probes = outer_; }

 private:
  Lowering& l_;
  Probes* outer_;
};

bool explains(const Lowering& l);
bool measures_coverage(const Lowering& l);

void probe(Lowering& l, const Probe& meaning, const Phrase& phrase = {});
void probe_when(Lowering& l, Operand condition, const Probe& meaning, const Phrase& phrase = {});

/// These three give back the truth that they are given, after noting why the effect is skipped if it is false.
Operand skip_unless(Lowering& l, Operand holds, const check::Guard& guard, Why why);
Operand skip_unless_true(Lowering& l, Operand holds, const check::Guard& guard, Why why, const Node& condition);
Operand skip_unless_carried(Lowering& l, Operand is_carried, const check::Guard& guard);

/// Finds the modifiers that a cap swallows, by working a value out again without each in turn.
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
