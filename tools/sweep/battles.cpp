#include "tools/sweep/battles.h"

#include <utility>

#include "tools/ask/trials.h"
#include "tools/sweep/binding.h"
#include "tools/sweep/crew.h"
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
  const ask::Trials taken =
      ask::sample_optimised(match.program, match.limits, method, [&](const sample::Engine& engine, const auto& job) {
        const bool is_done = repeat_job(batches.size(), job, [&](std::size_t cell, sample::Job part) {
          part.inputs = inputs_of(axes, cell);
          batches[cell] = battle::play_games(match, engine, part);
        });
        return is_done ? sample::Samples{} : sample::Samples{.fault = Fault{Fault::Kind::interrupted}};
      });
  for (battle::Batch& batch : batches) {
    battle::note_engine(batch, taken);
  }
  return batches;
}

Cell winner_cell(const battle::Match& match, const battle::Batch& batch) {
  return batch.failure ? cell_of(*batch.failure) : Cell{winner_odds(match.battle, batch.totals)};
}

}  // namespace drillbook::sweep
