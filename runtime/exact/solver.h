// The exact engine: follows every run of a program at once, merging those that have come to the same state.
#pragma once

#include <gmpxx.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <variant>

#include "runtime/ir/run.h"

namespace drillbook::exact {

/// Every outcome that can happen, with its probability. A double may have underflowed to zero.
template <class Number>
using Outcomes = std::map<Words, Number>;

template <class Number>
using Solution = std::variant<Outcomes<Number>, Fault>;

/// About a second's work. A unit is roughly one instruction or one multiplication of doubles.
inline constexpr std::int64_t quick_work = 400'000'000;

struct Progress {
  std::int64_t work = 0;
  std::int64_t states = 0;  // Expanded so far.
};

struct Options {
  std::int64_t work = 4 * quick_work;             // Spending more gives too_many_states.
  std::function<void(const Progress&)> progress;  // Called many times a second, on the solver's thread.
  const std::atomic<bool>* stop = nullptr;        // Setting it gives interrupted.
};

/// The distribution of the entry's outcome, or a fault that some run meets. Number is double or mpq_class. The
/// program is verified, optimised or not, and has none of the instructions that only the interpreter runs.
template <class Number>
Solution<Number> solve(const ir::Program& program, const Limits& limits, const Options& options = {});

}  // namespace drillbook::exact
