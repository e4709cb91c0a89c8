// What the page's menus offer.
#pragma once

#include <string>

#include "compiler/driver/compilation.h"
#include "tools/report/json.h"

namespace drillbook::serve {

/// "fights", "units", and the queries of the saved "questions".
report::Json menus_json(const Compilation& compilation);

/// One unit's "offers" and "settings". Both are empty if there is no such unit.
report::Json unit_menus_json(Compilation& compilation, const std::string& reference);

}  // namespace drillbook::serve
