#include "runtime/exact/hoist.h"

#include <algorithm>
#include <vector>

#include "runtime/sample/flow.h"

namespace drillbook::exact {
namespace {

using sample::Address;
using sample::Opcode;

/// Keeps the work linear.
constexpr Address furthest_move = 48;

bool is_arithmetic(Opcode code) { return code <= Opcode::select; }

bool can_be_passed(Opcode code) {
  return code < Opcode::jump || (code >= Opcode::copy_list && code <= Opcode::sort_pool) || code == Opcode::draw;
}

bool overlap(const std::vector<sample::Slot>& left, const std::vector<sample::Slot>& right) {
  return std::ranges::find_first_of(left, right) != left.end();
}

bool must_keep_order(const sample::Detail& first, const sample::Detail& second) {
  return overlap(first.writes, second.reads) || overlap(first.reads, second.writes) ||
         overlap(first.writes, second.writes);
}

}  // namespace

void hoist_past_draws(sample::Code& code) {
  std::vector<bool> is_landing(code.ops.size());
  for (const sample::Op& op : code.ops) {
    if (has_target(op)) {
      is_landing[op.target] = true;
    }
  }
  Address start = 0;  // Of the ops that always run one after another.
  bool has_draw = false;
  for (Address address = 0; address < code.ops.size(); ++address) {
    const Opcode opcode = code.ops[address].code;
    if (is_landing[address] || !can_be_passed(opcode)) {
      start = can_be_passed(opcode) ? address : address + 1;
      has_draw = false;
    }
    has_draw = has_draw || opcode == Opcode::draw;
    if (!has_draw || !is_arithmetic(opcode)) {
      continue;
    }
    Address best = address;
    for (Address before = address; before > start && address - before < furthest_move &&
                                   !must_keep_order(code.details[before - 1], code.details[address]);) {
      best = code.ops[--before].code == Opcode::draw ? before : best;
    }
    std::rotate(code.ops.begin() + best, code.ops.begin() + address, code.ops.begin() + address + 1);
    std::rotate(code.details.begin() + best, code.details.begin() + address, code.details.begin() + address + 1);
  }
  for (Address address = 0; address < code.ops.size(); ++address) {
    if (code.ops[address].code == Opcode::draw) {
      code.draws[code.ops[address].target] = address;
    }
  }
}

}  // namespace drillbook::exact
