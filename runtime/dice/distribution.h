// The distribution of a fused draw, worked out without going through its dice one by one.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/ir/run.h"

namespace drillbook::dice {

/// The joint distribution of a draw's totals, in ascending order. Outcomes that cannot happen are left out.
template <class Number>
struct Distribution {
  std::vector<Number> probabilities;
  Words totals;  // Those of outcome i start at i * draw.totals.size().
};

/// For a draw with neither input nor output. `operands` are the present values of all that `for_each_draw_operand`
/// visits, literals included. Gives nothing if that would take more than `budget` units of work (about one
/// multiplication each), or if the draw might overflow or pass `limits`: the caller then rolls the dice themselves.
/// Number is double or mpq_class. The answer depends on the arguments alone, bit for bit.
template <class Number>
std::optional<Distribution<Number>> distribution_of(const ir::Program& program, const ir::Draw& draw,
                                                    std::span<const ir::Word> operands, const Limits& limits,
                                                    std::int64_t budget);

class Budget;
struct Recipe;

/// The same, for a caller that has a budget of its own and wants to know why there is no answer: throws Stopped. The
/// draw may have an input.
template <class Number>
Distribution<Number> totals_of(const Recipe& recipe, Budget& budget);

}  // namespace drillbook::dice
