// Gives a command its other ranks, and its checkpoint.
#pragma once

#include "tools/ask/method.h"
#include "tools/cli/command.h"

namespace drillbook::cli {

namespace flags {

inline constexpr Flag checkpoint{"--checkpoint", "FILE",
                                 "Save the work here as it goes, and resume from it if it is there"};

}  // namespace flags

/// Call it once, when the rules are loaded. Throws cluster::Refusal or UsageError for a checkpoint that will not do.
void share_work(Session& session, ask::Method& method);

}  // namespace drillbook::cli
