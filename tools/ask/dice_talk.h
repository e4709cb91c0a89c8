// What a player would say of the dice as they fall.
#pragma once

#include <string>

#include "compiler/lower/legend.h"
#include "runtime/sample/hooks.h"

namespace drillbook::ask {

/// Such as "rolls 3d6: 6 2 5". Empty if nothing happened that is worth a word.
std::string talk_through(const sample::DiceEvent& event, const Legend& legend);

}  // namespace drillbook::ask
