// Builds small programs by hand, and runs them on both engines.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "runtime/ir/arithmetic.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::tests {

using namespace ir;
using Kind = Fault::Kind;
using StepKind = Step::Kind;

struct Sketch {
  Sketch() { program.functions.push_back({"entry"}); }

  VariableId word(Lifetime lifetime = Lifetime::local) { return program.add_variable(Storage::word, lifetime); }
  VariableId list(Lifetime lifetime = Lifetime::local) { return program.add_variable(Storage::list, lifetime); }
  VariableId pool(Lifetime lifetime = Lifetime::local) { return program.add_variable(Storage::pool, lifetime); }
  VariableId constant(Words contents);
  Label label() { return static_cast<Label>(labels++); }
  FunctionId function(std::vector<VariableId> parameters, std::vector<VariableId> results, Block body);

  /// Gives the entry its results and its body.
  const Program& entry(std::vector<VariableId> results, Block body);

  Program program;
  std::uint32_t labels = 0;
};

inline Scoring within(Operand low, Operand high) { return {Scoring::Kind::within, {low, high}}; }
inline Scoring at_least(Operand low) { return within(low, largest_word); }
inline Step roll(Operand dice, Operand die) { return {StepKind::roll, dice, die}; }
inline Draw sum_of(VariableId to, Operand dice, Operand die) { return {.steps = {roll(dice, die)}, .totals = {{to}}}; }
inline Draw pool_of(VariableId to, Operand dice, Operand die) { return {.steps = {roll(dice, die)}, .output = to}; }

/// Verifies the program, and requires the two engines to agree in every particular.
sample::Samples on_both(const Program& program, std::uint64_t trials, const Limits& limits = {});

/// For programs whose every trial ends alike.
Words outcome_of(const Program& program, const Limits& limits = {});
Fault fault_of(const Program& program, const Limits& limits = {});

/// Requires the sampled counts to lie within five standard deviations of these weights.
void require_fit(const Program& program, const std::map<Words, double>& weights);

}  // namespace drillbook::tests
