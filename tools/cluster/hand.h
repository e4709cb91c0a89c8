// The work of every rank: it is given programs and lots, and knows nothing of rules, files or questions.
#pragma once

#include "tools/cluster/orders.h"
#include "tools/cluster/team.h"

namespace drillbook::cluster {

// These throw nothing: the reply tells of it.

Reply sample_lot(const sample::Engine& engine, const Lot& lot);
Reply solve_lot(const ask::Puzzle& puzzle, const Lot& lot);

/// Follows rank 0's orders until dismissed. Needs the compiler's stack.
void serve_as_hand(Team& team);

/// Rank 0's last act.
void dismiss(Team& team);

}  // namespace drillbook::cluster
