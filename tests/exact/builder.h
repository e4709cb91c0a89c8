// Short ways to write IR by hand.
#pragma once

#include <catch2/catch.hpp>

#include "runtime/exact/enumerate.h"
#include "runtime/exact/solver.h"
#include "runtime/ir/arithmetic.h"
#include "runtime/ir/verify.h"

namespace drillbook::testing {

using namespace ir;
using Odds = exact::Outcomes<mpq_class>;

inline Scoring faces() { return {}; }
inline Scoring within(Operand low, Operand high) { return {Scoring::Kind::within, {low, high}}; }
inline Scoring at_least(Operand low) { return within(low, largest_word); }

inline Step roll(Operand count, Operand die) { return {Step::Kind::roll, count, die}; }
inline Step chain(Scoring scoring, Operand die) { return {Step::Kind::chain, 0, die, std::move(scoring)}; }
inline Step highest(Operand count) { return {Step::Kind::highest, count}; }
inline Step lowest(Operand count) { return {Step::Kind::lowest, count}; }
inline Step reroll(Scoring test, Operand most = largest_word) { return {Step::Kind::reroll, most, 0, std::move(test)}; }
inline Step explode(Scoring test, Operand depth) { return {Step::Kind::explode, depth, 0, std::move(test)}; }
inline Step compound(Scoring test, Operand depth) { return {Step::Kind::compound, depth, 0, std::move(test)}; }

inline Instruction draw(VariableId to, std::vector<Step> steps, Scoring scoring = {}) {
  return {Draw{{}, std::move(steps), {}, {{to, std::move(scoring)}}}};
}
inline Instruction copy(VariableId to, Operand from) { return {Copy{to, from}}; }
inline Instruction compute(VariableId to, Operand left, Operator op, Operand right) {
  return {Compute{to, op, left, right}};
}
inline Instruction increase(VariableId to, Operand amount) { return compute(to, to, Operator::add, amount); }
inline Instruction when(Operand condition, Block then, Block otherwise = {}) {
  return {If{condition, std::move(then), std::move(otherwise)}};
}
inline Instruction leave(unsigned label) { return {Leave{Label{label}}}; }
inline Instruction leave_when(Operand condition, unsigned label) { return when(condition, {leave(label)}); }

/// Its site is the same number as its label.
inline Instruction loop(unsigned label, Block body) { return {Loop{Label{label}, std::move(body)}, Site{label}}; }
inline Instruction count(unsigned label, VariableId counter, Operand last, Block body) {
  return {Count{Label{label}, counter, 1, last, std::move(body)}, Site{label}};
}

inline mpq_class ratio(const mpz_class& numerator, const mpz_class& denominator) {
  return mpq_class(numerator) / denominator;
}

inline mpz_class power(unsigned base, unsigned exponent) {
  mpz_class result;
  mpz_ui_pow_ui(result.get_mpz_t(), base, exponent);
  return result;
}

struct Builder {
  VariableId word() { return program.add_variable(Storage::word); }

  FunctionId function(std::vector<VariableId> parameters, std::vector<VariableId> results, Block body) {
    program.functions.push_back({"f", std::move(parameters), std::move(results), std::move(body)});
    return static_cast<FunctionId>(program.functions.size() - 1);
  }

  void entry(std::vector<VariableId> results, Block body) {
    program.entry = function({}, std::move(results), std::move(body));
    const std::string defect = verify(program).value_or("");
    INFO(defect);
    REQUIRE(defect.empty());
  }

  /// The fractions, having checked that doubles agree with them.
  Odds odds() const {
    const auto exactly = std::get<Odds>(exact::solve<mpq_class>(program, limits, options));
    const auto nearly = std::get<exact::Outcomes<double>>(exact::solve<double>(program, limits, options));
    REQUIRE(nearly.size() == exactly.size());
    for (const auto& [outcome, probability] : exactly) {
      REQUIRE(nearly.at(outcome) == Approx(probability.get_d()).epsilon(1e-11).margin(1e-290));
    }
    return exactly;
  }

  Odds enumerated() const { return std::get<Odds>(exact::enumerate(program, limits)); }

  /// Having checked that fractions and doubles meet the same kind.
  Fault fault() const {
    Fault found = std::get<Fault>(exact::solve<mpq_class>(program, limits, options));
    REQUIRE(std::get<Fault>(exact::solve<double>(program, limits, options)).kind == found.kind);
    return found;
  }

  Program program;
  Limits limits;
  exact::Options options;
};

}  // namespace drillbook::testing
