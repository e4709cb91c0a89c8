#include "compiler/jit/list_ops.h"

#include "runtime/sample/list.h"
#include "runtime/sample/steps.h"

namespace drillbook::jit {

using sample::Address;
using sample::Opcode;
using sample::Slot;
using ListLayout = sample::List::Layout;

// A battle opens by copying hundreds of long constants, which would take longer to compile than that could save.
constexpr std::size_t longest_constant_copied = 8;
// The machine counts storage by the list that asked for it, so only small amounts may change hands.
constexpr std::size_t most_storage_exchanged = 256;

bool ListOps::emit(Address address) {
  const sample::Op& op = state_.code.ops[address];
  switch (op.code) {
    case Opcode::length: state_.write(op.to, shared_size(op.a)); break;
    case Opcode::get: state_.write(op.to, b_.load(Region::list_items, item(op.a, op.b))); break;
    case Opcode::set: b_.store(Region::list_items, item(op.a, op.b), state_.read(op.c)); break;
    case Opcode::append: emit_growth(address, op.a, size(op.a), {op.b}); break;
    case Opcode::make_list: emit_growth(address, op.to, b_.word(0), state_.code.details[address].reads); break;
    case Opcode::copy_list: emit_copy(address, op); break;
    case Opcode::append_list: emit_copying(address, size(op.to), items(op.b), size(op.b)); break;
    case Opcode::slice: emit_slice(address, op); break;
    default: return false;
  }
  return true;
}

/// Ends a list with these words, after the first `kept` of its items.
void ListOps::emit_growth(Address address, Slot list, Value kept, const std::vector<Slot>& words) {
  if (words.empty()) {
    set_size(list, kept);
    return;
  }
  state_.quick_or_slow(
      [&](BasicBlock no_room) {
        Value new_size = b_.add(kept, b_.word(words.size()));
        escape_unless_room(list, new_size, no_room);
        Value end = b_.at(items(list), kept);
        for (std::size_t i = 0; i < words.size(); ++i) {
          b_.store(Region::list_items, b_.at(end, i), state_.read(words[i]));
        }
        set_size(list, new_size);
      },
      [&] { state_.perform(address); });
}

void ListOps::emit_copy(Address address, const sample::Op& op) {
  const ir::Variable* fixed = constant(op.a);
  if (state_.survey.is_last_copy[address]) {
    emit_exchange(address, op);
  } else if (fixed != nullptr && fixed->contents.size() > longest_constant_copied) {
    state_.perform(address);
  } else {
    emit_copying(address, b_.word(0), items(op.a), size(op.a));
  }
}

/// The target takes the source's storage, and leaves it its own. That spends the same steps as a copy.
void ListOps::emit_exchange(Address address, const sample::Op& op) {
  const auto write = [&](Slot list, Value storage, Value length, Value room) {
    b_.store(Region::list_headers, state_.list_field(list, offsetof(ListLayout, items)), storage);
    b_.store(Region::list_headers, state_.list_field(list, offsetof(ListLayout, capacity)), room);
    set_size(list, length);
  };
  state_.quick_or_slow(
      [&](BasicBlock too_large) {
        Value count = size(op.a);
        Value given_room = capacity(op.a);
        Value old_room = capacity(op.to);
        b_.escape_if(
            b_.compare(LLVMIntUGT, b_.intrinsic("llvm.umax", given_room, old_room), b_.word(most_storage_exchanged)),
            too_large);
        spend_on_copying(count);
        Value given = items(op.a);
        write(op.a, items(op.to), b_.word(0), old_room);
        write(op.to, given, count, given_room);
      },
      [&] { state_.perform(address); });
}

void ListOps::spend_on_copying(Value count) {
  state_.spend(b_.binary(LLVMUDiv, count, b_.word(sample::items_copied_per_step)));
}

void ListOps::emit_slice(Address address, const sample::Op& op) {
  Value begin = state_.read(op.b);
  Value end = state_.read(op.c);
  state_.fault_if(b_.binary(LLVMOr, b_.compare(LLVMIntUGT, begin, end), b_.compare(LLVMIntUGT, end, size(op.a))));
  emit_copying(address, b_.word(0), b_.at(items(op.a), begin), b_.binary(LLVMSub, end, begin));
}

/// Ends the op's target with `count` items from `source`, after the first `kept` of its own. They may be its own too.
void ListOps::emit_copying(Address address, Value kept, Value source, Value count) {
  const Slot list = state_.code.ops[address].to;
  state_.quick_or_slow(
      [&](BasicBlock no_room) {
        Value new_size = b_.add(kept, count);
        escape_unless_room(list, new_size, no_room);
        spend_on_copying(count);
        set_size(list, new_size);
        Value target = b_.at(items(list), kept);

        BasicBlock before = b_.block();
        BasicBlock done = b_.add_block();
        BasicBlock turn = b_.add_block();
        b_.branch(b_.is_zero(count), done, turn);
        b_.move_to(turn);
        Value place = b_.add_phi(b_.word(0), before);
        b_.store(Region::list_items, b_.at(target, place), b_.load(Region::list_items, b_.at(source, place)));
        Value next = b_.add(place, b_.word(1));
        Builder::extend_phi(place, next, turn);
        b_.branch(b_.compare(LLVMIntEQ, next, count), done, turn);
        b_.move_to(done);
      },
      [&] { state_.perform(address); });
}

void ListOps::escape_unless_room(Slot list, Value size, BasicBlock no_room) {
  b_.escape_if(b_.compare(LLVMIntUGT, size, b_.intrinsic("llvm.umin", capacity(list), b_.word(limits_.list_items))),
               no_room);
}

/// The address of an item, once its position has been checked.
Value ListOps::item(Slot list, Slot position) {
  Value number = state_.read(position);
  state_.fault_if(b_.compare(LLVMIntUGE, number, shared_size(list)));
  return b_.at(items(list), number);
}

Value ListOps::items(Slot list) {
  const ir::Variable* fixed = constant(list);
  if (fixed == nullptr) {
    return b_.load_pointer(Region::list_headers, state_.list_field(list, offsetof(ListLayout, items)));
  }
  Value& array = constants_[list];
  if (array == nullptr) {
    array = b_.add_constant_array(fixed->contents);
  }
  return array;
}

Value ListOps::size(Slot list) {
  const ir::Variable* fixed = constant(list);
  return fixed != nullptr ? b_.word(fixed->contents.size())
                          : b_.load(Region::list_headers, state_.list_field(list, offsetof(ListLayout, size)));
}

Value ListOps::capacity(Slot list) {
  return b_.load(Region::list_headers, state_.list_field(list, offsetof(ListLayout, capacity)));
}

void ListOps::set_size(Slot list, Value size) {
  b_.store(Region::list_headers, state_.list_field(list, offsetof(ListLayout, size)), size);
}

const ir::Variable* ListOps::constant(Slot list) const {
  const ir::Variable& variable = state_.code.program->variables[list];
  return variable.lifetime == ir::Lifetime::constant ? &variable : nullptr;
}

}  // namespace drillbook::jit
