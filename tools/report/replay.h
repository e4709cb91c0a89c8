// A recorded game as one web page that needs nothing else. The page's own files are in tools/report/replay.
#pragma once

#include <string>

#include "tools/battle/match.h"
#include "tools/battle/recording.h"

namespace drillbook::report {

/// The game must have begun.
std::string replay_page(const battle::Match& match, const battle::Recording& recording, const Sources& sources);

}  // namespace drillbook::report
