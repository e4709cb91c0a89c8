// What can stop a thing from being priced.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::worth::messages {

inline constexpr Message unknown_name{"worth-unknown-name", "there is no {1} called '{0}'", "{2}"};

inline constexpr Message needs_fight{
    "worth-needs-fight", "these rules have no fight that their units can play",
    "Declare one, such as: fight charge_won(a: Unit, b: Unit) = charge(a, b).won. Or add --scenario NAME."};

}  // namespace drillbook::worth::messages
