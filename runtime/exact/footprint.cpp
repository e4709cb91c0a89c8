#include "runtime/exact/footprint.h"

namespace drillbook::exact {

using sample::Opcode;
using sample::Slot;

Footprint::Footprint(const sample::Code& code, dice::Budget& budget)
    : code_(code), budget_(budget), uses_(code.initial_words.size()), is_called_(code.ops.size()) {
  budget.spend(20 + uses_.size() / 8);
}

void Footprint::add_live(std::span<const Slot> slots) {
  for (const Slot slot : slots) {
    uses_[slot] = {.origin = slot, .has_origin = true};
  }
}

std::optional<Slot> Footprint::origin(Slot slot) const {
  const Use& use = uses_[slot];
  return use.has_origin && !is_input(use.origin) ? std::optional(use.origin) : std::nullopt;
}

void Footprint::depend_on(Slot slot) {
  if (const std::optional<Slot> input = origin(slot)) {
    uses_[*input].is_input = true;
    has_read_a_tally_ = has_read_a_tally_ || changes(*input);
    ++inputs_;
  }
}

/// A slot has one origin throughout, so it does not matter which way a run goes.
void Footprint::write(Slot slot, std::optional<Slot> source) {
  Use& use = uses_[slot];
  if (!use.has_origin && !use.is_written) {
    use = {.origin = source.value_or(0), .has_origin = source.has_value()};
  } else if (origin(slot) != source) {
    depend_on(slot);
    depend_on(source.value_or(slot));
  }
  use.is_written = true;
}

void Footprint::add(sample::Address address) {
  const sample::Op& op = code_.ops[address];
  const sample::Detail& detail = code_.details[address];
  budget_.spend(4 + detail.reads.size());
  std::optional<Slot> carried;  // The operand whose value the result carries on.
  if (op.code == Opcode::copy) {
    carried = op.a;
  } else if (op.code == Opcode::add || op.code == Opcode::subtract) {
    const bool is_second = op.code == Opcode::add && (!origin(op.a) || (origin(op.b) && origin(op.b) == origin(op.to)));
    depend_on(is_second ? op.a : op.b);
    carried = is_second ? op.b : op.a;
  } else if (op.code == Opcode::select && origin(op.b) == origin(op.c)) {
    depend_on(op.a);
    carried = op.b;
  } else {
    for (const Slot slot : detail.reads) {
      depend_on(slot);
    }
  }
  for (const Slot slot : detail.writes) {
    write(slot, carried ? origin(*carried) : std::nullopt);
  }
  has_open_loop_ = has_open_loop_ || (op.code == Opcode::jump && op.target <= address);
  if (op.code == Opcode::call && !is_called_[op.target]) {
    is_called_[op.target] = true;
    for (sample::Address inner = op.target; code_.ops[inner].code != Opcode::go_back; ++inner) {
      add(inner);
    }
  }
}

}  // namespace drillbook::exact
