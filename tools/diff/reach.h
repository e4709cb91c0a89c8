// The text that a query depends on.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "compiler/check/model.h"

namespace drillbook::diff {

struct Reached {
  std::vector<Span> spans;      // A declaration that is used counts by the span of its name.
  std::set<std::string> units;  // By name, since one row may serve several armies.
};

/// What the job calls, the effects that its units' rules have on that, and those of their stats that are read.
/// Conditions are not worked out.
Reached reached_by(const check::Model& model, const check::Job& job);

}  // namespace drillbook::diff
