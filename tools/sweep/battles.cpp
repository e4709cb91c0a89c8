#include "tools/sweep/battles.h"

#include <utility>

#include "tools/ask/trials.h"
#include "tools/sweep/binding.h"
#include "tools/sweep/inputs.h"
#include "tools/sweep/plan.h"

namespace drillbook::sweep {

std::optional<battle::Match> match_grid(Compilation& compilation, const std::vector<Axis>& axes,
                                        const std::string& scenario, Battle battle, const Players& players) {
  auto lowered = lower_battle_grid(compilation, axes, scenario);
  if (!lowered) {
    return std::nullopt;
  }
  battle.lowered = std::move(*lowered);
  battle::Match match = battle::make_match(std::move(battle), players, compilation.limits);
  warn_of_idle_axes(match.program, axes, compilation.diagnostics);
  protect_inputs(match.program);
  return match;
}

std::vector<battle::Batch> play_grid(const battle::Match& match, const std::vector<Axis>& axes,
                                     const ask::Method& method) {
  std::vector<battle::Batch> batches(cell_count(axes), {.failure = not_reached(match.battle.lowered, match.limits)});
  const ask::Keep keep = battle::keep_for(match);
  const auto play = [&](const ask::Rig& rig, const sample::Job& job) {
    rig.run(job, {batches.size(), [&](std::size_t cell) { return ask::Part{inputs_of(axes, cell), 0, job.trials}; },
                  [&](std::size_t cell, const sample::Samples& samples) {
                    batches[cell] = battle::read_games(match, keep, job.seed, samples);
                    return true;
                  }});
    return sample::Samples();
  };
  const ask::Trials taken = ask::sample_optimised(match.program, match.limits, method, play, keep, batches.size());
  for (battle::Batch& batch : batches) {
    battle::note_engine(batch, taken);
  }
  return batches;
}

Cell winner_cell(const battle::Match& match, const battle::Batch& batch) {
  return batch.failure ? cell_of(*batch.failure) : Cell{winner_odds(match.battle, batch.totals)};
}

}  // namespace drillbook::sweep
