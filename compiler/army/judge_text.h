// Judges an army list that is already among the sources.
#pragma once

#include <optional>

#include "compiler/army/verdict.h"

namespace drillbook::army {

/// Nothing after reporting that the list cannot be read, or that the rules faulted on it.
std::optional<Verdict> judge_text(Span file, check::Checker& checker, const Limits& limits);

}  // namespace drillbook::army
