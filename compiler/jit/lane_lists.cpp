#include "compiler/jit/lane_lists.h"

#include <algorithm>
#include <cstddef>

#include "runtime/sample/steps.h"

namespace drillbook::jit {
namespace {

using ir::Operator;
using ir::Word;
using sample::Opcode;
using sample::Slot;

Slot item_slot(const sample::Code& code, Slot list, Word position) {
  return static_cast<Slot>(code.initial_words.size() + std::size_t{list} * most_list_room +
                           static_cast<std::size_t>(position));
}

class ShortLists {
 public:
  ShortLists(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, Word room)
      : lanes_(lanes), ways_(ways), code_(code), room_(room) {}

  void emit(const sample::Op& op, const std::vector<Slot>& reads) {
    switch (op.code) {
      case Opcode::length: ways_.write(op.to, size_of(op.a)); break;
      case Opcode::get:
        ways_.write(op.to, is_constant(op.a) ? lanes_.item(contents(op.a), ways_.read(op.b)) : get(op.a, op.b));
        break;
      case Opcode::set: put(op.a, checked_position(op.a, op.b), ways_.read(op.c)); break;
      case Opcode::append: append(op.a, {ways_.read(op.b)}, lanes_.constant(1)); break;
      case Opcode::append_list: append(op.a, items_of(op.b), size_of(op.b)); break;
      case Opcode::copy_list: assign(op.to, items_of(op.a), size_of(op.a)); break;
      case Opcode::slice: slice(op); break;
      default: {
        std::vector<Lanes> items(reads.size());
        std::transform(reads.begin(), reads.end(), items.begin(), [&](Slot slot) { return ways_.read(slot); });
        assign(op.to, items, lanes_.constant(std::ssize(items)));
      }
    }
  }

  ShortList read(Slot slot) { return {items_of(slot), size_of(slot)}; }
  void write(Slot slot, const ShortList& list) { assign(slot, list.items, list.size); }

 private:
  bool is_constant(Slot list) const { return code_.program->variables[list].lifetime == ir::Lifetime::constant; }
  const Words& contents(Slot list) const { return code_.program->variables[list].contents; }

  Lanes size_of(Slot list) {
    if (is_constant(list)) {
      return lanes_.constant(std::ssize(contents(list)));
    }
    // A queue may have widened the range, but no size leaves this one.
    Lanes size = ways_.read(list);
    size.range = {std::clamp<Word>(size.range.low, 0, room_), std::clamp<Word>(size.range.high, 0, room_)};
    return size;
  }

  std::vector<Lanes> items_of(Slot list) {
    std::vector<Lanes> items;
    for (Word i = 0; i < std::min(size_of(list).range.high, room_); ++i) {
      items.push_back(is_constant(list) ? lanes_.constant(contents(list)[static_cast<std::size_t>(i)])
                                        : ways_.read(item_slot(code_, list, i)));
    }
    return items;
  }

  Lanes checked_position(Slot list, Slot slot) {
    const Lanes size = size_of(list);
    Lanes& position = ways_.read(slot);
    lanes_.confine(position, {0, std::max<Word>(size.range.high - 1, 0)});
    require(Operator::less, position, size);
    return position;
  }

  Lanes is_at(Lanes position, Word number) {
    Lanes wanted = lanes_.constant(number);
    return lanes_.compute(Operator::equal, position, wanted);
  }

  Lanes get(Slot list, Slot slot) {
    const Lanes position = checked_position(list, slot);
    Lanes found = ways_.read(item_slot(code_, list, position.range.low));
    for (Word i = position.range.low + 1; i <= position.range.high; ++i) {
      const Lanes item = ways_.read(item_slot(code_, list, i));
      found = lanes_.choose(is_at(position, i), item, found);
    }
    return found;
  }

  void slice(const sample::Op& op) {
    std::vector<Lanes> items = items_of(op.a);
    const Lanes size = size_of(op.a);
    Lanes begin = ways_.read(op.b);
    Lanes end = ways_.read(op.c);
    lanes_.confine(begin, {0, std::ssize(items)});
    lanes_.confine(end, {0, std::ssize(items)});
    require(Operator::less_equal, begin, end);
    require(Operator::less_equal, end, size);
    for (Word i = 0; i < std::ssize(items); ++i) {
      Lanes position = lanes_.constant(i);
      Lanes& item = items[static_cast<std::size_t>(i)];
      item = lanes_.choose(lanes_.compute(Operator::less, position, end), item, lanes_.constant(0));
    }
    std::vector<Lanes> kept(items.size(), lanes_.constant(0));
    for (Word first = begin.range.low; first <= begin.range.high; ++first) {
      const Lanes begins_here = is_at(begin, first);
      std::transform(items.begin() + first, items.end(), kept.begin(), kept.begin(),
                     [&](const Lanes& item, const Lanes& old) { return lanes_.choose(begins_here, item, old); });
    }
    assign(op.to, kept, lanes_.compute(Operator::subtract, end, begin));
  }

  void require(Operator test, Lanes left, Lanes right) {
    lanes_.miss_if(lanes_.b.is_zero(lanes_.compute(test, left, right).value));
  }

  void put(Slot list, Lanes position, Lanes item) {
    for (Word i = position.range.low; i <= std::min(position.range.high, room_ - 1); ++i) {
      const Slot slot = item_slot(code_, list, i);
      const Lanes old = position.range.is_point() ? item : ways_.read(slot);
      ways_.write(slot, lanes_.choose(is_at(position, i), item, old));
    }
  }

  /// Those of `items` from `count` on are zero, and so leave the list's end as it should be.
  void append(Slot list, const std::vector<Lanes>& items, Lanes count) {
    Lanes size = size_of(list);
    for (std::size_t i = 0; i < items.size(); ++i) {
      Lanes offset = lanes_.constant(static_cast<Word>(i));
      put(list, lanes_.compute(Operator::add, size, offset), items[i]);
    }
    set_size(list, lanes_.compute(Operator::add, size, count));
  }

  void assign(Slot list, std::vector<Lanes> items, Lanes size) {
    items.resize(static_cast<std::size_t>(room_), lanes_.constant(0));
    for (Word i = 0; i < room_; ++i) {
      ways_.write(item_slot(code_, list, i), items[static_cast<std::size_t>(i)]);
    }
    set_size(list, size);
  }

  void set_size(Slot list, Lanes size) {
    lanes_.confine(size, {0, room_});
    ways_.write(list, size);
  }

  LaneArithmetic& lanes_;
  Ways& ways_;
  const sample::Code& code_;
  Word room_;
};

}  // namespace

std::vector<Slot> lane_slots_of(const sample::Code& code, Slot slot) {
  std::vector<Slot> slots{slot};
  for (Word i = 0; i < Word{longest_lane_list} && code.storage(slot) == ir::Storage::list; ++i) {
    slots.push_back(item_slot(code, slot, i));
  }
  return slots;
}

ShortList read_short_list(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, Slot slot) {
  return ShortLists(lanes, ways, code, longest_lane_list).read(slot);
}

void write_short_list(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, Word room, Slot slot,
                      const ShortList& list) {
  ShortLists(lanes, ways, code, room).write(slot, list);
}

std::int64_t emit_list_op(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, Word room,
                          sample::Address address) {
  const sample::Op& op = code.ops[address];
  ShortLists(lanes, ways, code, room).emit(op, code.details[address].reads);
  const bool copies_nothing = op.code == Opcode::length || op.code == Opcode::get || op.code == Opcode::set;
  return copies_nothing ? 0 : sample::steps_for_copying(static_cast<std::size_t>(room));
}

}  // namespace drillbook::jit
