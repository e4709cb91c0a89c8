// Why nothing was started.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::scaffold::messages {

inline constexpr Message not_created{"not-created", "`{0}` was not created: {1}", "{2}"};

}  // namespace drillbook::scaffold::messages
