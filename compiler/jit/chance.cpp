#include "compiler/jit/chance.h"

#include "compiler/jit/frame.h"
#include "runtime/sample/alias_table.h"
#include "runtime/sample/stream.h"

namespace drillbook::jit {
namespace {

using sample::DrawPlan;

Value mix(Builder& b, Value bits) {
  for (const sample::MixRound round : sample::mix_rounds) {
    bits = b.multiply(b.binary(LLVMXor, bits, b.binary(LLVMLShr, bits, b.word(round.shift))), b.word(round.multiplier));
  }
  return bits;
}

Value next_random(FunctionState& state) {
  Builder& b = state.builder;
  Value advanced = b.add(b.get(state.stream), b.word(sample::golden_ratio));
  b.set(state.stream, advanced);
  return mix(b, advanced);
}

template <class Weight>
Value weighted_sum(Builder& b, const std::vector<Value>& keys, Weight weight) {
  Value sum = b.word(0);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    sum = b.add(sum, b.multiply(keys[i], b.word(weight(i))));
  }
  return sum;
}

Value differ(Builder& b, const std::vector<Value>& keys, Region region, Value stored) {
  Value difference = b.word(0);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    difference = b.binary(LLVMOr, difference, b.binary(LLVMXor, keys[i], b.load(region, b.at(stored, i))));
  }
  return b.compare(LLVMIntNE, difference, b.word(0));
}

void emit_lone_die(FunctionState& state, const sample::Op& op) {
  Builder& b = state.builder;
  const auto sides = static_cast<std::uint64_t>(state.code.initial_words[op.b]);
  BasicBlock again = b.add_block();
  b.jump(again);
  b.move_to(again);
  Value random = next_random(state);
  b.escape_if(b.compare(LLVMIntULT, b.multiply(random, b.word(sides)), b.word(sample::rejection_bound(sides))), again);
  state.write(op.to, b.add(b.multiply_high(random, b.word(sides)), b.word(1)));
}

void emit_table_draw(FunctionState& state, const sample::Detail& detail, const DrawPlan& plan, BasicBlock miss) {
  Builder& b = state.builder;
  const std::vector<Value> keys = state.read(plan.keys);
  Value lines = b.at(state.frame_pointer(offsetof(Frame, table_cache)), plan.first_word);
  Value hash = weighted_sum(b, keys, [&](std::size_t key) { return plan.stride(key); });
  Value line = b.at(lines, b.multiply(b.binary(LLVMAnd, hash, b.word(plan.line_mask())), b.word(plan.line_size())));
  Value columns = b.load_pointer(Region::tables, b.at(line, DrawPlan::columns));
  b.escape_if(keys.empty() ? b.is_zero(columns) : differ(b, keys, Region::tables, b.at(line, DrawPlan::first_key)),
              miss);

  Value random = next_random(state);
  Value number = b.binary(LLVMAnd, random, b.load(Region::tables, b.at(line, DrawPlan::mask)));
  Value column = b.at(columns, b.multiply(number, b.word(sample::AliasTable::column_size(plan.totals))));
  // Left to itself, LLVM would load a total only after the comparison, which is a longer wait than loading both.
  const auto cell = [&](std::size_t position) { return b.load_at_once(Region::tables, b.at(column, position)); };
  Value is_below = b.compare(LLVMIntULT, random, cell(0));
  for (std::size_t i = 0; i < plan.totals; ++i) {
    state.write(detail.writes[i], b.select(is_below, cell(1 + i), cell(1 + plan.totals + i)));
  }
}

}  // namespace

void emit_stream_start(FunctionState& state, Value mixed_seed, Value trial) {
  Builder& b = state.builder;
  b.set(state.stream, mix(b, b.add(mixed_seed, b.multiply(trial, b.word(sample::golden_ratio)))));
}

void emit_draw(FunctionState& state, sample::Address address, const DrawPlan& plan) {
  switch (plan.method) {
    case DrawPlan::Method::roll: state.perform(address); break;
    case DrawPlan::Method::lone_die: emit_lone_die(state, state.code.ops[address]); break;
    case DrawPlan::Method::table:
      state.quick_or_slow([&](BasicBlock miss) { emit_table_draw(state, state.code.details[address], plan, miss); },
                          [&] { state.perform(address); });
      break;
  }
}

void emit_tally(FunctionState& state) {
  Builder& b = state.builder;
  const sample::Detail& finish = state.code.details[sample::finish_address];
  if (!RecentOutcomes::suit(state.code)) {
    state.call_out(offsetof(Frame, record), b.word(0), finish);
    return;
  }
  const std::vector<Value> outcome = state.read(finish.reads);
  Value hash = b.binary(LLVMLShr, weighted_sum(b, outcome, sample::spreader), b.word(64 - RecentOutcomes::line_bits));
  Value offset = b.multiply(hash, b.word(RecentOutcomes::line_size(state.code)));
  state.quick_or_slow(
      [&](BasicBlock miss) {
        Value line = b.at(state.frame_pointer(offsetof(Frame, recent_outcomes)), offset);
        b.escape_if(differ(b, outcome, Region::outcomes, b.at(line, 1)), miss);
        b.store(Region::outcomes, line, b.add(b.load(Region::outcomes, line), b.word(1)));
      },
      [&] { state.call_out(offsetof(Frame, record), offset, finish); });
}

}  // namespace drillbook::jit
