// What a ruleset and each of its bases and variants are called, and which armies they bring.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace drillbook::inventory {

/// Its name, if it has no title.
std::string layer_title(const link::Layer& layer);

/// The ids of the armies that each layer declares. A layer with none is left out.
std::map<int, std::vector<std::string>> armies_by_layer(const link::Ruleset& ruleset);

}  // namespace drillbook::inventory
