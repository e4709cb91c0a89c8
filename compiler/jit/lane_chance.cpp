#include "compiler/jit/lane_chance.h"

#include <algorithm>
#include <cstddef>

#include "compiler/jit/lane_plan.h"
#include "runtime/ir/dice.h"
#include "runtime/sample/stream.h"

namespace drillbook::jit {
namespace {

Value mix_lanes(LaneBuilder& b, Value bits) {
  for (const sample::MixRound round : sample::mix_rounds) {
    bits =
        b.multiply_words(b.binary(LLVMXor, bits, b.binary(LLVMLShr, bits, b.each_word(round.shift))), round.multiplier);
  }
  return bits;
}

Value next_randoms(LaneBuilder& b, Value& streams) {
  streams = b.add(streams, b.each_word(sample::golden_ratio));
  return mix_lanes(b, streams);
}

/// A table grows as its keys are met, so only the running code can tell whether it fits in registers.
Value fetch_cells(LaneBuilder& b, Value cells, Value size_field, Value positions, std::size_t small_size) {
  Value size = b.to_word(b.load_cell(size_field));
  BasicBlock after = b.add_block();
  BasicBlock large = b.add_block();
  BasicBlock small = b.add_block();
  b.branch(b.compare(LLVMIntULE, size, b.word(small_size)), small, large);
  b.move_to(small);
  Value from_registers = b.look_up_in_registers(cells, positions, small_size);
  b.jump(after);
  b.move_to(large);
  Value gathered = b.gather(cells, positions);
  b.jump(after);
  b.move_to(after);
  return Builder::extend_phi(b.phi_of(from_registers, small), gathered, large);
}

/// For a total that is its own code. A lane that passes this misses, so it need only be a good guess.
ir::Word highest_total(const ir::Draw& draw, ir::Word most_dice) {
  constexpr ir::Word highest_code = LaneTable::no_code - 1;
  ir::Word dice = std::clamp<ir::Word>(most_dice, 0, highest_code);
  ir::Word sides = highest_code;
  const auto total_of = [&](const ir::Scoring& scoring) {
    const ir::Word each = scoring.kind == ir::Scoring::Kind::face ? sides : highest_code;
    return std::min(highest_code, dice * (ir::counts_dice(scoring) ? 1 : each));
  };
  for (const ir::Step& step : draw.steps) {
    using enum ir::Step::Kind;
    if (step.kind == explode || step.kind == compound) {
      return highest_code;
    }
    dice = step.kind == chain ? total_of(step.scoring) : dice;
    if (ir::starts_pool(step.kind)) {
      sides =
          step.die.is_literal() && step.die.literal() > 0 ? std::min(step.die.literal(), highest_code) : highest_code;
    }
  }
  return total_of(draw.totals.front().scoring);
}

}  // namespace

Value start_streams(LaneBuilder& b, Value unmixed_stream, Value first) {
  Value unmixed = b.spread(b.add(unmixed_stream, b.multiply(first, b.word(sample::golden_ratio))));
  return mix_lanes(b, b.add(unmixed, b.steps_of(sample::golden_ratio)));
}

// The high half of a random word settles the face, unless the low half might carry into it or have it rolled again.
Lanes roll_lone_dice(LaneArithmetic& lanes, Value& streams, ir::Word sides) {
  LaneBuilder& b = lanes.b;
  Value product = b.multiply(b.binary(LLVMLShr, next_randoms(b, streams), b.each_word(32)),
                             b.each_word(static_cast<std::uint64_t>(sides)));
  lanes.miss_if(b.compare(LLVMIntULE, b.add(b.low_halves(product), b.each(sides)), b.each(sides)));
  return {b.add(b.high_halves(product), b.each(1)), {1, sides}};
}

std::vector<Lanes> draw_from_table(LaneArithmetic& lanes, Value& streams, const ir::Draw& draw, Value table,
                                   const std::vector<Lanes>& keys, ir::Word most_dice) {
  LaneBuilder& b = lanes.b;
  const auto field = [&](std::size_t offset) { return b.spread(b.load_cell(b.bytes_on(table, offset))); };
  Value random = next_randoms(b, streams);
  Value positions = b.both(b.low_halves(random), field(offsetof(LaneTable, column_mask)));
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::size_t axis = offsetof(LaneTable, axes) + i * sizeof(LaneTable::Axis);
    Value from_low = b.binary(LLVMSub, keys[i].value, field(axis + offsetof(LaneTable::Axis, low)));
    Value place = b.on_lanes("llvm.umin", {from_low, field(axis + offsetof(LaneTable::Axis, extent))});
    positions = b.add(positions, b.multiply(place, field(axis + offsetof(LaneTable::Axis, stride))));
  }
  Value entries = b.load_pointer(Region::tables, b.bytes_on(table, offsetof(LaneTable, entries)));
  Value entry = fetch_cells(b, entries, b.bytes_on(table, offsetof(LaneTable, size)), positions,
                            std::size_t{keys.empty() ? 2U : 8U} * b.register_width);

  Value high = b.high_halves(random);
  Value is_below = b.compare(LLVMIntULT, high, entry);
  Value code = b.both(b.select(is_below, b.binary(LLVMLShr, entry, b.each(LaneTable::code_bits)), entry),
                      b.each(LaneTable::no_code));
  const bool is_total = total_is_its_own_code(draw);
  const ir::Word highest = is_total ? highest_total(draw, most_dice) : LaneTable::no_code - 1;
  Value gap = b.binary(LLVMLShr, b.binary(LLVMXor, high, entry), b.each(ir::Word{2} * LaneTable::code_bits));
  lanes.miss_if_negative(b.either(b.add(gap, b.each(-1)), b.binary(LLVMSub, b.each(highest), code)));
  if (is_total) {
    return {{code, {0, highest}}};
  }
  Value by_code = b.load_pointer(Region::tables, b.bytes_on(table, offsetof(LaneTable, totals)));
  Value code_count = b.bytes_on(table, offsetof(LaneTable, code_count));
  std::vector<Lanes> totals;
  totals.reserve(draw.totals.size());
  for (std::size_t i = 0; i < draw.totals.size(); ++i) {
    Value cells = b.cells_on(by_code, b.word(i << LaneTable::code_bits));
    totals.push_back({fetch_cells(b, cells, code_count, code, std::size_t{2} * b.register_width), usual_words});
  }
  return totals;
}

}  // namespace drillbook::jit
