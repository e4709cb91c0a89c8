// A trace, for a reader or for a program.
#pragma once

#include <cstddef>
#include <string>

#include "tools/explain/trace.h"

namespace drillbook::explain {

/// Unless `tells_all`, it leaves out repeats and what no rule had a hand in.
ask::Story explanation_story(const Trace& trace, const Effects& effects, bool tells_all, std::size_t most_lines);

/// Every step.
report::Json explanation_json(const std::vector<Step>& steps, const Effects& effects);

/// Why a step was skipped, such as "it is used up for now".
std::string reason_for(const Step& skipped, const Effects& effects);

}  // namespace drillbook::explain
