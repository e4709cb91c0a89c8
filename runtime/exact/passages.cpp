#include "runtime/exact/passages.h"

#include <algorithm>

#include "runtime/exact/footprint.h"
#include "runtime/exact/liveness.h"
#include "runtime/sample/flow.h"

namespace drillbook::exact {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

constexpr Address longest_passage = 1000;
/// With one draw and fewer ops than this, running them is as quick as remembering them.
constexpr Address shortest_plain_passage = 16;

}  // namespace

Passages::Passages(Places& places, dice::Budget& budget)
    : places_(places), code_(places.code()), memory_(budget), reach_(code_.ops.size()), ends_(code_.ops.size()) {
  for (Address address = 0; address < code_.ops.size(); ++address) {
    if (const sample::Op& op = code_.ops[address]; is_jump(op)) {
      reach_[std::min(address, op.target)] = op.target > address ? op.target : address + 1;
    }
  }
  std::vector<bool> wanted(code_.ops.size());
  bool any = false;
  for (const Address draw : code_.draws) {
    ends_[draw] = places.stops_at(draw) ? furthest_end(draw) : 0;
    if (ends_[draw] != 0) {
      wanted[ends_[draw]] = any = true;
    }
  }
  if (any) {
    live_ = live_slots(code_, wanted, memory_);
  }
}

/// It stops short of reading the whole state, or a total that it has only added to so far.
Address Passages::furthest_end(Address draw) {
  const std::vector<Slot>& live = places_.live_in_function(draw);
  const sample::Routine& entry = code_.entry();
  const bool has_caller = draw < entry.begin || draw >= entry.end;
  Footprint footprint(code_, memory_.budget());
  footprint.add_live(live);
  Address end = 0;
  Address reach = 0;
  bool is_costly = false;
  for (Address address = draw; address - draw < longest_passage; ++address) {
    const sample::Op& op = code_.ops[address];
    if (op.code == Opcode::go_back || (is_jump(op) && op.target <= draw)) {
      break;
    }
    footprint.add(address);
    if (footprint.has_read_a_tally() || (footprint.inputs() == live.size() && !has_caller)) {
      break;
    }
    is_costly = is_costly || address - draw >= shortest_plain_passage || op.code == Opcode::spend ||
                (address > draw && op.code == Opcode::draw);
    reach = std::max(reach, reach_[address]);
    end = is_costly && reach <= address + 1 ? address + 1 : end;
  }
  return end;
}

std::optional<Passage> Passages::from(const Place& start) {
  const Address end = ends_[start.pause];
  if (end == 0) {
    return std::nullopt;
  }
  Footprint footprint(code_, memory_.budget());
  footprint.add_live(start.words);
  footprint.add_live(start.lists);
  footprint.add_live(start.pools);
  for (Address address = start.pause; address < end; ++address) {
    footprint.add(address);
  }
  Passage passage{start, nullptr};
  std::vector<Slot> changed = live_[end];
  for (std::vector<Slot>* slots : {&passage.inputs.words, &passage.inputs.lists, &passage.inputs.pools}) {
    for (const Slot slot : *slots) {
      // A caller may want a global that this function has done with.
      if (slot < code_.program->variables.size() && code_.program->variables[slot].lifetime == ir::Lifetime::global &&
          !std::ranges::binary_search(live_[end], slot)) {
        changed.push_back(slot);
      }
    }
    std::erase_if(*slots, [&](Slot slot) { return !footprint.is_input(slot); });
  }
  std::erase_if(changed, [&](Slot slot) { return !footprint.changes(slot); });
  // What is kept of a pool depends on what will look at it later, and that is not among the inputs.
  if (std::ranges::any_of(changed, [&](Slot slot) { return code_.storage(slot) == ir::Storage::pool; })) {
    return std::nullopt;
  }
  std::ranges::sort(changed);
  for (const Slot slot : changed) {
    if (const std::optional<Slot> origin = footprint.origin(slot)) {
      passage.tallies.push_back({slot, *origin});
    }
  }
  for (Slot slot = 0; slot < code_.initial_words.size(); ++slot) {
    const std::optional<Slot> origin = footprint.changes(slot) ? footprint.origin(slot) : std::nullopt;
    if (origin && std::ranges::count(passage.origins, *origin) == 0) {
      passage.origins.push_back(*origin);
    }
  }
  passage.end = &places_.add_end(start, end, changed);
  return passage;
}

}  // namespace drillbook::exact
