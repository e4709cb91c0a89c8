#include "tools/battle/batch.h"

#include <algorithm>
#include <string>
#include <vector>

#include "tools/ask/interruption.h"
#include "tools/ask/messages.h"

namespace drillbook::battle {
namespace {

bool has_list(const Shape& shape) {
  return shape.kind == Shape::Kind::list || std::any_of(shape.parts.begin(), shape.parts.end(), has_list);
}

void add_whole(const Legend& legend, const sample::Counted& counted, Totals& totals) {
  const Game game = read_game(legend, counted.outcome);
  totals.add_ending(game, counted.count);
  for (const PieceResult& piece : game.pieces) {
    totals.add_losses(piece, counted.count);
    totals.add_damage(piece, counted.count);
  }
}

void add_portion(const Legend& legend, const sample::Counted& counted, Totals& totals) {
  const auto& [words, count] = counted;
  const Game game = read_game(legend, {words.begin() + 2, words.end()});
  switch (static_cast<ask::Portion>(words[1])) {
    case ask::Portion::head: totals.add_ending(game, count); break;
    case ask::Portion::row_less_last: totals.add_losses(game.pieces.front(), count); break;
    case ask::Portion::row_less_next_to_last: totals.add_damage(game.pieces.front(), count); break;
  }
}

}  // namespace

ask::Keep keep_for(const Match& match) {
  const std::vector<Shape>& fields = match.battle.lowered.legend.outcome.parts;
  if (fields.empty() || fields.back().kind != Shape::Kind::list ||
      std::any_of(fields.begin(), fields.end() - 1, has_list)) {
    return ask::Keep::whole;
  }
  const Shape& piece = fields.back().parts.front();
  const std::vector<std::string> usual{"player", "kind", "full_strength", "strength", "damage_dealt"};
  const auto is_whole_number = [&](std::size_t field) { return piece.parts[field].kind == Shape::Kind::integer; };
  const bool is_usual = piece.names == usual && !has_list(piece) && is_whole_number(3) && is_whole_number(4);
  return is_usual ? ask::Keep::head_and_rows : ask::Keep::whole;
}

Batch read_games(const Match& match, ask::Keep keep, std::uint64_t seed, const sample::Samples& samples) {
  const Legend& legend = match.battle.lowered.legend;
  Batch batch;
  batch.totals.sampling.seed = seed;
  // The counts are sorted, so sums of doubles are taken in one order however the games were shared out.
  for (const sample::Counted& counted : samples.outcomes) {
    (keep == ask::Keep::whole ? add_whole : add_portion)(legend, counted, batch.totals);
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
  const ask::Keep keep = keep_for(match);
  const ask::Trials trials = ask::sample_optimised(match.program, match.limits, method, play, keep);
  Batch batch = read_games(match, keep, method.seed, trials.samples);
  note_engine(batch, trials);
  return batch;
}

}  // namespace drillbook::battle
