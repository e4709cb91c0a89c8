// From a lowered question to its odds, by whichever engine the method calls for.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "compiler/lower/legend.h"
#include "tools/ask/dispatcher.h"
#include "tools/ask/method.h"
#include "tools/ask/odds.h"

namespace drillbook::ask {

struct Trials;

struct Failure {
  Diagnostic diagnostic;
  std::optional<Fault> fault;  // If an engine met one.
};

using Answer = std::variant<Odds, Failure>;

/// The verified program that `answer` gives to the engines.
ir::Program runnable(const Lowered& lowered, const Limits& limits);

Answer answer(const Lowered& lowered, const Limits& limits, const Method& method);

// The steps of `answer`, for a caller that makes the `runnable` program itself.

Answer answer(const Lowered& lowered, const ir::Program& program, const Limits& limits, const Method& method);

// None of these is for a program that needs the interpreter.

/// Never samples. `most_work` lowers the solver's budget.
Solved solve(const ir::Program& program, const Limits& limits, const Method& method,
             std::optional<std::int64_t> most_work = {});
/// Whether the solver gave up, so that sampling might yet answer.
bool is_solver_limit(const Solved& solved);
Answer read_solved(const Lowered& lowered, const Limits& limits, const Method& method, const Solved& solved);
Answer read_trials(const Lowered& lowered, const Limits& limits, const Method& method, const Trials& trials);

}  // namespace drillbook::ask
