// Short lists in vector lanes. Each is a word for its size and one for every item, which is zero past the end. A trial
// whose list grows any longer misses.
#pragma once

#include <vector>

#include "compiler/jit/lane_ways.h"

namespace drillbook::jit {

struct ShortList {
  std::vector<Lanes> items;  // As many as it could have.
  Lanes size;
};

ShortList read_short_list(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, sample::Slot slot);
void write_short_list(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, sample::Slot slot,
                      const ShortList& list);

/// Where the words of a list or a word are kept: its own slot, and for a list's items, slots beyond the code's own.
std::vector<sample::Slot> lane_slots_of(const sample::Code& code, sample::Slot slot);

/// For any op that works on lists alone.
void emit_list_op(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, sample::Address address);

}  // namespace drillbook::jit
