// Where one compiled function keeps the state of a run, and how it hands that state to code outside itself.
#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "compiler/jit/builder.h"
#include "compiler/jit/survey.h"

namespace drillbook::jit {

class FunctionState {
 public:
  /// Opens the function, whose first parameter is the Frame, and leaves the builder in its prologue.
  FunctionState(Builder& builder, const sample::Code& code, const Survey& survey, const sample::Routine& routine,
                Value function);

  /// Leaves the prologue for the block where the function's words start as zero, and that for the body. Gives the
  /// former, so that the entry can go back to it for each trial.
  BasicBlock begin_body();
  /// Closes those two blocks, once it is known which words there are.
  void end_body();

  /// Loads from the machine each word that the function, as emitted so far, keeps in a local.
  void load_locals();

  Value read(sample::Slot slot);
  std::vector<Value> read(std::span<const sample::Slot> slots);
  void write(sample::Slot slot, Value word);

  /// The address of one field of a list's sample::List::Layout, given by its offset in bytes.
  Value list_field(sample::Slot list, std::size_t offset);
  /// One of the Frame's pointers, given by its offset in bytes.
  Value frame_pointer(std::size_t offset);

  Value frame_field(std::size_t offset) { return builder.at(frame, offset / sizeof(ir::Word)); }

  /// Between `stream` and the Frame. These do nothing in a function that leaves the stream there.
  void save_stream();
  void restore_stream();
  /// The same for `steps_left`, which functions hand to each other in a register.
  void save_steps();
  void restore_steps();
  void spend(Value steps);

  /// Calls one of the Frame's functions with the op's operands in memory, and faults if it does.
  void call_out(std::size_t offset, Value argument, const sample::Detail& detail);
  /// Has the machine do the op.
  void perform(sample::Address address);
  void fault_if(Value condition) { builder.escape_if(condition, fault); }

  /// Emits `quick`, which may escape to the block that it is given, and there `slow`. Both go on from one place.
  template <class Quick, class Slow>
  void quick_or_slow(Quick quick, Slow slow) {
    BasicBlock rare = builder.add_block(function);
    BasicBlock done = builder.add_block();
    quick(rare);
    builder.jump(done);
    builder.move_to(rare);
    slow();
    builder.jump(done);
    builder.move_to(done);
  }

  Builder& builder;
  const sample::Code& code;
  const Survey& survey;
  Value function;
  Value frame;
  BasicBlock fault = nullptr;  // Left empty, for the owner to fill.
  Value stream = nullptr;
  Value steps_left = nullptr;

 private:
  Value local(sample::Slot slot);

  bool holds_stream_;
  BasicBlock prologue_;
  BasicBlock zeroing_ = nullptr;
  BasicBlock body_ = nullptr;
  Value words_ = nullptr;
  Value lists_ = nullptr;
  std::unordered_map<sample::Slot, Value> locals_;
  std::unordered_map<sample::Slot, Value> values_;
};

}  // namespace drillbook::jit
