// Why a file is left as it is.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::format::messages {

inline constexpr Message not_formatted{"not-formatted", "`{0}` was left alone: {1}", "{2}"};

}  // namespace drillbook::format::messages
