// The linker's last step: what is left after every removal becomes the ruleset.
#pragma once

#include <deque>

#include "compiler/link/catalogue.h"

namespace drillbook::link {

/// Takes the entries' contents. A removed rule leaves whatever gave it, and a removed army takes its units along.
Ruleset gather(const Stack& stack, std::deque<Entry>& entries);

}  // namespace drillbook::link
