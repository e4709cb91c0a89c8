// The lower phase: from a checked job to IR, with only what the job reaches.
#pragma once

#include <optional>

#include "compiler/check/model.h"
#include "compiler/lower/legend.h"

namespace drillbook::lower {

/// Nothing after reporting a limit.
std::optional<Lowered> lower(const check::Model& model, const check::Job& job, bool narrates, const Sources& sources,
                             const Limits& limits, Diagnostics& diagnostics);

Assumption describe_assumption(const check::Assumed& assumed);

}  // namespace drillbook::lower
