// From a lowered question to its odds, by whichever engine the method calls for.
#pragma once

#include <optional>
#include <variant>

#include "compiler/lower/legend.h"
#include "tools/ask/method.h"
#include "tools/ask/odds.h"

namespace drillbook::ask {

struct Failure {
  Diagnostic diagnostic;
  std::optional<Fault> fault;  // If an engine met one.
};

using Answer = std::variant<Odds, Failure>;

/// The verified program that `answer` gives to the engines.
ir::Program runnable(const Lowered& lowered, const Limits& limits);

Answer answer(const Lowered& lowered, const Limits& limits, const Method& method);

}  // namespace drillbook::ask
