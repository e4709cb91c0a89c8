// Plays many games, and adds them up.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/ask/answer.h"
#include "tools/ask/trials.h"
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

// The steps of `play_batch`, for a caller that plays several batches on one engine.

/// By units, unless the ruleset has replaced the library's record of a battle with one of another shape.
ask::Keep keep_for(const Match& match);
Batch read_games(const Match& match, ask::Keep keep, std::uint64_t seed, const sample::Samples& samples);
/// Notes which engine played, or that none could.
void note_engine(Batch& batch, const ask::Trials& trials);

}  // namespace drillbook::battle
