#include "tools/battle/totals.h"

#include <algorithm>

namespace drillbook::battle {
namespace {

KindTotals& totals_of(const std::string& kind, std::vector<KindTotals>& kinds) {
  const auto found = std::find_if(kinds.begin(), kinds.end(), [&](const KindTotals& one) { return one.kind == kind; });
  return found != kinds.end() ? *found : kinds.emplace_back(KindTotals{kind});
}

/// A piece that never had any strength, as a marker may not, has lost none.
double share_lost(const PieceResult& piece) {
  if (piece.full_strength <= 0) {
    return 0;
  }
  const std::int64_t lost = piece.full_strength - std::clamp<std::int64_t>(piece.strength, 0, piece.full_strength);
  return static_cast<double>(lost) / static_cast<double>(piece.full_strength);
}

ask::Chance chance_of(std::uint64_t games, const Totals& totals) {
  return {.probability = static_cast<double>(games) / static_cast<double>(totals.sampling.trials), .count = games};
}

}  // namespace

void Totals::add_ending(const Game& game, std::uint64_t times) {
  sampling.trials += times;
  wins.at(game.winner) += times;
  games_by_length[game.turns] += times;
}

void Totals::add_losses(const PieceResult& piece, std::uint64_t times) {
  const auto weight = static_cast<double>(times);
  KindTotals& totals = totals_of(piece.kind, kinds.at(piece.side));
  totals.pieces += weight;
  totals.share_lost += weight * share_lost(piece);
  totals.destroyed += piece.full_strength > 0 && piece.strength <= 0 ? weight : 0;
}

void Totals::add_damage(const PieceResult& piece, std::uint64_t times) {
  totals_of(piece.kind, kinds.at(piece.side)).damage_dealt +=
      static_cast<double>(times) * static_cast<double>(piece.damage_dealt);
}

ask::Odds winner_odds(const Battle& battle, const Totals& totals) {
  ask::Odds odds{.sampling = totals.sampling, .assumptions = battle.lowered.assumptions};
  for (std::size_t winner = 0; winner < totals.wins.size(); ++winner) {
    if (totals.wins[winner] > 0) {
      odds.outcomes.push_back(
          {{Datum::Kind::choice, winner, winner_name(battle, winner)}, chance_of(totals.wins[winner], totals)});
    }
  }
  return odds;
}

ask::Odds length_odds(const Totals& totals) {
  ask::Odds odds{.sampling = totals.sampling};
  for (const auto& [turns, games] : totals.games_by_length) {
    odds.outcomes.push_back({{Datum::Kind::number, turns}, chance_of(games, totals)});
  }
  return odds;
}

}  // namespace drillbook::battle
