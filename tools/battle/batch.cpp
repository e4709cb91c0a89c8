#include "tools/battle/batch.h"

#include <algorithm>

#include "tools/ask/interruption.h"
#include "tools/ask/messages.h"

namespace drillbook::battle {
namespace {

/// Hardly two games end alike, so only this many outcomes are kept at once. The number is fixed, so that sums of
/// doubles are taken in the same order however many threads there are.
constexpr std::uint64_t games_at_once = 500;

/// What it gives tells only of a fault.
sample::Samples add_up(const sample::Engine& engine, const sample::Job& whole, const Legend& legend, Totals& totals) {
  for (std::uint64_t done = 0; done < whole.trials; done += games_at_once) {
    sample::Job part = whole;
    part.first_trial += done;
    part.trials = std::min(games_at_once, whole.trials - done);
    if (whole.progress) {
      part.progress = [&](std::uint64_t more) { whole.progress(done + more); };
    }
    sample::Samples samples = run_trials(engine, part);
    for (const auto& [outcome, count] : samples.outcomes) {
      totals.add(read_game(legend, outcome), count);
    }
    if (samples.fault) {
      samples.trials += done;
      return samples;
    }
  }
  return {};
}

}  // namespace

Batch play_games(const Match& match, const sample::Engine& engine, const sample::Job& job) {
  const Legend& legend = match.battle.lowered.legend;
  Batch batch;
  batch.totals.sampling.seed = job.seed;
  const sample::Samples samples = add_up(engine, job, legend, batch.totals);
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
  Batch batch;
  const ask::Trials trials =
      ask::sample_optimised(match.program, match.limits, method, [&](const sample::Engine& engine, sample::Job job) {
        job.first_trial = first_game - 1;
        batch = play_games(match, engine, job);
        return sample::Samples{.fault = batch.failure ? batch.failure->fault : std::nullopt};
      });
  note_engine(batch, trials);
  return batch;
}

}  // namespace drillbook::battle
