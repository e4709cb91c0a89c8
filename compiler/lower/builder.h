// Writes IR. It folds what is plainly constant, so that the rest of lowering can be written for the general case.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "compiler/lower/legend.h"
#include "runtime/ir/ir.h"

namespace drillbook::lower {

using ir::Operand;
using Emit = std::function<void()>;

/// Thrown when a program cannot be made within the limits.
struct TooLarge {
  Diagnostic diagnostic;
};

class Builder {
 public:
  Builder(Lowered& lowered, const Limits& limits)
      : program_(lowered.program), legend_(lowered.legend), limits_(limits) {}

  /// Where faults in what follows are reported. Returns the place before.
  Span move_to(Span span) { return std::exchange(span_, span); }
  Span span() const { return span_; }
  ir::Site add_site(Remark remark);

  template <class Op>
  void emit(Op op) {
    append({std::move(op), place()});
  }
  void append(ir::Instruction instruction);
  /// The instructions that `body` emits, set aside for the caller to place.
  ir::Block capture(const Emit& body);
  void splice(ir::Block block);

  ir::VariableId fresh(ir::Storage storage = ir::Storage::word) { return program_.add_variable(storage); }
  /// A new variable that starts with this value.
  ir::VariableId hold(Operand value);
  ir::VariableId constant_list(std::vector<ir::Word> items);
  ir::Storage storage_of(Operand operand) const;
  void copy(Operand to, Operand from) { emit(ir::Copy{to.variable(), from}); }

  Operand compute(ir::Operator op, Operand left, Operand right);
  Operand add(Operand left, Operand right) { return compute(ir::Operator::add, left, right); }
  Operand subtract(Operand left, Operand right) { return compute(ir::Operator::subtract, left, right); }
  Operand multiply(Operand left, Operand right) { return compute(ir::Operator::multiply, left, right); }
  Operand divide(Operand left, Operand right) { return compute(ir::Operator::floor_divide, left, right); }
  Operand equal(Operand left, Operand right) { return compute(ir::Operator::equal, left, right); }
  Operand less(Operand left, Operand right) { return compute(ir::Operator::less, left, right); }
  Operand both(Operand left, Operand right) { return compute(ir::Operator::both, left, right); }
  Operand either(Operand left, Operand right) { return compute(ir::Operator::either, left, right); }
  Operand invert(Operand truth) { return equal(truth, 0); }
  Operand clamp(Operand value, Operand low, Operand high);
  Operand select(Operand condition, Operand if_true, Operand if_false);

  Operand length(Operand list);
  Operand get(Operand list, Operand position);
  ir::VariableId slice(Operand list, Operand begin, Operand end);
  void truncate(Operand list, Operand length) { emit(ir::Slice{list.variable(), list.variable(), 0, length}); }

  void when(Operand condition, const Emit& then, const Emit& otherwise = {});
  void scope(const std::function<void(ir::Label)>& body);
  void loop(const std::function<void(ir::Label)>& body);
  void count(Operand first, Operand last, const std::function<void(Operand, ir::Label)>& body);
  /// Counts from 0 up to but not including `end`.
  void repeat(Operand end, const std::function<void(Operand)>& body);
  void leave(ir::Label label) { emit(ir::Leave{label}); }

 private:
  ir::Site place();

  ir::Program& program_;
  Legend& legend_;
  const Limits& limits_;
  ir::Block block_;
  Span span_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, ir::Site> places_;
  std::map<std::vector<ir::Word>, ir::VariableId> constants_;
  std::uint32_t labels_ = 0;
  std::int64_t instructions_ = 0;
};

}  // namespace drillbook::lower
