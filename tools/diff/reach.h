// The text that a query depends on.
#pragma once

#include <vector>

#include "compiler/check/model.h"

namespace drillbook::diff {

/// What the job calls, the effects that its units' rules have on that, and those of their stats that are read.
/// A declaration that is used counts by the span of its name. Conditions are not worked out.
std::vector<Span> spans_reached(const check::Model& model, const check::Job& job);

}  // namespace drillbook::diff
