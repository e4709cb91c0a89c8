// Short lists in vector lanes. Each is a word for its size and one for every item, which is zero past the end. A trial
// whose list outgrows the room misses.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/jit/lane_ways.h"

namespace drillbook::jit {

struct ShortList {
  std::vector<Lanes> items;  // As many as it could have.
  Lanes size;
};

/// For a list that never passes `longest_lane_list`.
ShortList read_short_list(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, sample::Slot slot);
void write_short_list(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, ir::Word room, sample::Slot slot,
                      const ShortList& list);

/// Where the words of an outcome's list or word are kept: its own slot, and for items, slots beyond the code's own.
std::vector<sample::Slot> lane_slots_of(const sample::Code& code, sample::Slot slot);

/// For any op that works on lists alone. Gives the most steps that it could spend.
std::int64_t emit_list_op(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, ir::Word room,
                          sample::Address address);

}  // namespace drillbook::jit
