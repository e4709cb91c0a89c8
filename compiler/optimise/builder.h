// Emits the specialiser's instructions. Word arithmetic is folded, simplified or shared wherever the facts allow.
#pragma once

#include <unordered_map>

#include "compiler/optimise/facts.h"
#include "compiler/optimise/safety.h"

namespace drillbook::optimiser {

class Builder {
 public:
  explicit Builder(Program& program) : program(program), facts(program.variables.size()) {}

  template <class Op>
  void emit(Op op, bool is_safe = false) {
    block->push_back({std::move(op), marked(site, is_safe)});
    ++emitted;
  }

  VariableId fresh(Storage storage, Value value);
  VariableId fresh_word(Range range) { return fresh(Storage::word, {range, range}); }

  Operand compute(Operator op, Operand left, Operand right, bool checked = false);
  Operand select(Operand condition, Operand if_true, Operand if_false);
  Operand negate(Operand condition) { return compute(Operator::equal, condition, 0); }

  /// Called at each draw and loop. Reaching back through a definition of an earlier era would keep its operands live
  /// across the draw, where the exact solver pays for every distinction.
  void begin_era() { ++era_; }

  template <class Definition>
  const Definition* recent(Operand operand) const {
    return operand.is_variable() && facts[operand.variable()].era == era_ ? facts.definition<Definition>(operand)
                                                                          : nullptr;
  }

  Program& program;
  Facts facts;
  Block* block = nullptr;
  Site site{};
  std::size_t emitted = 0;

 private:
  struct Hash {
    std::size_t operator()(const Computed& computed) const;
    std::size_t operator()(const Selected& selected) const;
  };

  Estimate estimate_here(const Computed& computed);
  std::optional<Operand> find(const Computed& computed, Range range);
  std::optional<Drift> drift_of(const Computed& computed) const;

  std::unordered_map<Computed, VariableId, Hash> computed_;
  std::unordered_map<Selected, VariableId, Hash> selected_;
  std::uint32_t era_ = 0;
  std::size_t case_work_ = 0;
};

/// Adds an operand to a hash.
std::size_t mix(std::size_t seed, Operand operand);

/// A cheaper way to the same word, if algebra knows one. The computation must be one that cannot fault.
std::optional<Operand> simplify(Builder& builder, const Computed& computed);
std::optional<Operand> simplify(Builder& builder, const Selected& selected);

}  // namespace drillbook::optimiser
