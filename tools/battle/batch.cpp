#include "tools/battle/batch.h"

#include "tools/ask/interruption.h"
#include "tools/ask/messages.h"

namespace drillbook::battle {

Batch read_games(const Match& match, std::uint64_t seed, const sample::Samples& samples) {
  const Legend& legend = match.battle.lowered.legend;
  Batch batch;
  batch.totals.sampling.seed = seed;
  // The counts are sorted, so sums of doubles are taken in one order however the games were shared out.
  for (const auto& [counted, count] : samples.outcomes) {
    const Game game = read_game(legend, {counted.begin() + 1, counted.end()});
    if (counted.front() == ask::head_position) {
      batch.totals.add_ending(game, count);
    }
    for (const PieceResult& piece : game.pieces) {
      batch.totals.add_piece(piece, count);
    }
  }
  if (samples.fault && !ask::is_cut_short(samples)) {
    batch.failure = {legend.explain(*samples.fault, match.limits), samples.fault};
  }
  if (samples.faulting_trial) {
    batch.faulting_game = *samples.faulting_trial + 1;
  }
  return batch;
}

void note_engine(Batch& batch, const ask::Trials& trials) {
  batch.totals.sampling.engine = trials.engine;
  if (!trials.refusal.empty()) {
    batch.failure = {make_diagnostic(ask::messages::engine_refused, {}, {trials.refusal})};
  }
}

Batch play_batch(const Match& match, const ask::Method& method, std::uint64_t first_game) {
  const auto play = [&](const ask::Rig& rig, sample::Job job) {
    job.first_trial = first_game - 1;
    return rig.run(job);
  };
  const ask::Trials trials = ask::sample_optimised(match.program, match.limits, method, play, ask::Keep::head_and_rows);
  Batch batch = read_games(match, method.seed, trials.samples);
  note_engine(batch, trials);
  return batch;
}

}  // namespace drillbook::battle
