// What a ruleset that has no errors holds. `rules` is what it was asked for by, and stands in if it has no name.
#pragma once

#include <string>

#include "compiler/driver/compilation.h"
#include "tools/report/json.h"

namespace drillbook::report {

std::string summary_text(const Compilation& compilation, const std::string& rules);
Json summary_json(const Compilation& compilation, const std::string& rules);

}  // namespace drillbook::report
