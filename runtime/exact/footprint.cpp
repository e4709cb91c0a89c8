#include "runtime/exact/footprint.h"

#include <algorithm>

namespace drillbook::exact {

using sample::Opcode;

Footprint::Footprint(const sample::Code& code, std::span<const sample::Slot> live, dice::Budget& budget)
    : code_(code), live_(live), budget_(budget), uses_(code.initial_words.size()), is_called_(code.ops.size()) {
  budget.spend(20 + uses_.size() / 64);
}

void Footprint::mark(sample::Slot slot, Use use) {
  if (use != added_to && (!touches(slot) || is_tally(slot)) && std::ranges::binary_search(live_, slot)) {
    ++inputs_;
    has_read_a_tally_ = has_read_a_tally_ || is_tally(slot);
  }
  uses_[slot] |= use;
}

void Footprint::add(sample::Address address) {
  const sample::Op& op = code_.ops[address];
  const sample::Detail& detail = code_.details[address];
  budget_.spend(3 + detail.reads.size());
  const bool adds_b = (op.code == Opcode::add || op.code == Opcode::subtract) && op.to == op.a;
  if (adds_b || (op.code == Opcode::add && op.to == op.b)) {
    mark(op.to, added_to);
    mark(adds_b ? op.b : op.a, read);
    return;
  }
  for (const sample::Slot slot : detail.reads) {
    mark(slot, read);
  }
  for (const sample::Slot slot : detail.writes) {
    mark(slot, written);
  }
  if (op.code == Opcode::call && !is_called_[op.target]) {
    is_called_[op.target] = true;
    for (sample::Address inner = op.target; code_.ops[inner].code != Opcode::go_back; ++inner) {
      add(inner);
    }
  }
}

}  // namespace drillbook::exact
