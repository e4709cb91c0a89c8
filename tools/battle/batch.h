// Plays many games, and adds them up.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/ask/answer.h"
#include "tools/battle/match.h"
#include "tools/battle/totals.h"

namespace drillbook::battle {

struct Batch {
  Totals totals;
  std::optional<ask::Failure> failure;
  std::optional<std::uint64_t> faulting_game;  // The lowest.
};

/// Plays `method.trials` games. They are numbered from 1, and each depends only on its number and the seed.
Batch play_batch(const Match& match, const ask::Method& method, std::uint64_t first_game = 1);

}  // namespace drillbook::battle
