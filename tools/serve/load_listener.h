// Loads the module that speaks HTTP.
#pragma once

#include <memory>
#include <string>

#include "tools/serve/listener/listener.h"

namespace drillbook::serve {

/// Null if the module cannot be loaded, and then `reason` says why.
std::unique_ptr<Listener> load_listener(std::string& reason);

}  // namespace drillbook::serve
