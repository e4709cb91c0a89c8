// Why an entry is not on offer, in words.
#pragma once

#include <string>

#include "tools/translate/model.h"

namespace drillbook::translate {

/// Follows "not on offer", and names what the hiding turns on.
std::string why_hidden(Package& package, const Army& army, const Node& node, const Formula& hidden);

}  // namespace drillbook::translate
