// Emits the ops on lists. The machine steps in only where a list needs more room or a limit is reached.
#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/jit/function_state.h"

namespace drillbook::jit {

/// The module's array for each constant list that has been read so far.
using ConstantArrays = std::unordered_map<sample::Slot, Value>;

class ListOps {
 public:
  ListOps(FunctionState& state, const Limits& limits, ConstantArrays& constants)
      : state_(state), b_(state.builder), limits_(limits), constants_(constants) {}

  /// False if the op is not one of those on lists alone.
  bool emit(sample::Address address);

  void set_size(sample::Slot list, Value size);

 private:
  void emit_growth(sample::Address address, sample::Slot list, Value kept, const std::vector<sample::Slot>& words);
  void emit_copy(sample::Address address, const sample::Op& op);
  void emit_exchange(sample::Address address, const sample::Op& op);
  void emit_slice(sample::Address address, const sample::Op& op);
  void emit_copying(sample::Address address, Value kept, Value source, Value count);
  void spend_on_copying(Value count);
  void escape_unless_room(sample::Slot list, Value size, BasicBlock no_room);

  Value item(sample::Slot list, sample::Slot position);
  Value items(sample::Slot list);
  Value size(sample::Slot list);
  Value capacity(sample::Slot list);
  Value shared_size(sample::Slot list) { return size(state_.survey.eldest_siblings[list]); }
  const ir::Variable* constant(sample::Slot list) const;

  FunctionState& state_;
  Builder& b_;
  const Limits& limits_;
  ConstantArrays& constants_;
};

}  // namespace drillbook::jit
