// Distances are shown in the measure that a ruleset uses most, so text that was left unread has a say in it.
#pragma once

#include <vector>

#include "compiler/check/model.h"

namespace drillbook {

bool may_show_distance(const check::Type& type);

/// Whether the unread text has no number in any measure but the model's.
bool is_measure_certain(const check::Model& model, const std::vector<Span>& unread, const Sources& sources);

}  // namespace drillbook
