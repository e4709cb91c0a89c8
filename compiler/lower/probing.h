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

}  // namespace drillbook::lower
