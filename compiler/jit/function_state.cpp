#include "compiler/jit/function_state.h"

#include <algorithm>
#include <type_traits>

#include "compiler/jit/frame.h"

namespace drillbook::jit {

using sample::Slot;

static_assert(std::is_standard_layout_v<sample::List> && sizeof(sample::List) == sizeof(sample::List::Layout));
static_assert(sizeof(void*) == sizeof(ir::Word));

namespace {

/// A function that calls others would spend more on saving the stream than its draws would gain.
bool suits_held_stream(const sample::Code& code, const sample::Routine& routine) {
  const auto has = [&](sample::Opcode opcode) {
    return std::any_of(code.ops.begin() + routine.begin, code.ops.begin() + routine.end,
                       [&](const sample::Op& op) { return op.code == opcode; });
  };
  return has(sample::Opcode::draw) && !has(sample::Opcode::call);
}

}  // namespace

FunctionState::FunctionState(Builder& builder, const sample::Code& code, const Survey& survey,
                             const sample::Routine& routine, Value function)
    : builder(builder),
      code(code),
      survey(survey),
      function(function),
      frame(LLVMGetParam(function, 0)),
      holds_stream_(suits_held_stream(code, routine)),
      prologue_(builder.add_block(function)) {
  fault = builder.add_block(function);
  builder.move_to(prologue_);
  stream = holds_stream_ ? builder.add_local() : frame_field(offsetof(Frame, stream));
  steps_left = builder.add_local();
  words_ = frame_pointer(offsetof(Frame, words));
  lists_ = frame_pointer(offsetof(Frame, lists));
}

BasicBlock FunctionState::begin_body() {
  body_ = builder.add_block();
  zeroing_ = builder.add_block();
  builder.move_to(body_);
  return zeroing_;
}

void FunctionState::end_body() {
  builder.move_to(prologue_);
  builder.jump(zeroing_);
  builder.move_to(zeroing_);
  builder.jump(body_);
}

// Only globals need the zero. It also shows LLVM that no word is carried over from one trial to the next.
Value FunctionState::local(Slot slot) {
  Value& local = locals_[slot];
  if (local == nullptr) {
    BasicBlock present = builder.block();
    builder.move_to(prologue_);
    local = builder.add_local();
    builder.move_to(zeroing_);
    builder.set(local, builder.word(0));
    builder.move_to(present);
  }
  return local;
}

void FunctionState::load_locals() {
  for (const auto& [slot, local] : locals_) {
    builder.set(local, builder.load(Region::words, builder.at(words_, slot)));
  }
}

Value FunctionState::read(Slot slot) {
  if (code.is_literal[slot]) {
    return builder.word(code.initial_words[slot]);
  }
  switch (survey.homes[slot]) {
    case Home::value: return values_.at(slot);
    case Home::local: return builder.get(local(slot));
    case Home::memory: break;
  }
  return builder.load(Region::words, builder.at(words_, slot));
}

std::vector<Value> FunctionState::read(std::span<const Slot> slots) {
  std::vector<Value> values;
  values.reserve(slots.size());
  for (const Slot slot : slots) {
    values.push_back(read(slot));
  }
  return values;
}

void FunctionState::write(Slot slot, Value word) {
  switch (survey.homes[slot]) {
    case Home::value: values_[slot] = word; break;
    case Home::local: builder.set(local(slot), word); break;
    case Home::memory: builder.store(Region::words, builder.at(words_, slot), word); break;
  }
}

Value FunctionState::list_field(Slot list, std::size_t offset) {
  return builder.at(lists_, (list * sizeof(sample::List) + offset) / sizeof(ir::Word));
}

Value FunctionState::frame_pointer(std::size_t offset) {
  return builder.load_pointer(Region::frame, frame_field(offset));
}

void FunctionState::save_stream() {
  if (holds_stream_) {
    builder.store(Region::frame, frame_field(offsetof(Frame, stream)), builder.get(stream));
  }
}

void FunctionState::restore_stream() {
  if (holds_stream_) {
    builder.set(stream, builder.load(Region::frame, frame_field(offsetof(Frame, stream))));
  }
}

void FunctionState::save_steps() {
  builder.store(Region::frame, frame_field(offsetof(Frame, steps_left)), builder.get(steps_left));
}

void FunctionState::restore_steps() {
  builder.set(steps_left, builder.load(Region::frame, frame_field(offsetof(Frame, steps_left))));
}

void FunctionState::spend(Value steps) {
  Value left = builder.binary(LLVMSub, builder.get(steps_left), steps);
  builder.set(steps_left, left);
  fault_if(builder.compare(LLVMIntSLT, left, builder.word(0)));
}

void FunctionState::call_out(std::size_t offset, Value argument, const sample::Detail& detail) {
  const auto is_held = [&](Slot slot) { return survey.homes[slot] != Home::memory; };
  for (const Slot slot : detail.reads) {
    if (is_held(slot)) {
      builder.store(Region::words, builder.at(words_, slot), read(slot));
    }
  }
  Value callee = builder.load(Region::frame, frame_field(offset));
  fault_if(builder.is_zero(builder.call_keeping_registers(callee, frame, argument)));
  for (const Slot slot : detail.writes) {
    if (is_held(slot)) {
      write(slot, builder.load(Region::words, builder.at(words_, slot)));
    }
  }
}

void FunctionState::perform(sample::Address address) {
  save_stream();
  save_steps();
  call_out(offsetof(Frame, perform), builder.word(address), code.details[address]);
  restore_stream();
  restore_steps();
}

}  // namespace drillbook::jit
