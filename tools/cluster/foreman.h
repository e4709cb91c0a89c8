// Rank 0: hands out lots to the team and to a thread of its own, and keeps the checkpoint.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "tools/ask/dispatcher.h"
#include "tools/cluster/checkpoint.h"
#include "tools/cluster/team.h"

namespace drillbook::cluster {

struct Journal {
  std::string file;  // For messages.
  Checkpoint checkpoint;
  std::function<void(const std::string& bytes)> save;
};

/// Either may be absent. The dispatcher throws Refusal if a round is not the one that the journal has on record.
std::unique_ptr<ask::Dispatcher> make_foreman(Team* team, std::optional<Journal> journal);

}  // namespace drillbook::cluster
