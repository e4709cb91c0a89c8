#include "tools/report/battle.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::report {
namespace {

/// `count` is for each game, and the rest are for each unit.
struct KindMeans {
  double count = 0;
  double strength_lost = 0;
  double destroyed = 0;
  double damage_dealt = 0;
};

KindMeans means_of(const battle::KindTotals& kind, const battle::Totals& totals) {
  return {kind.pieces / static_cast<double>(totals.sampling.trials), kind.share_lost / kind.pieces,
          kind.destroyed / kind.pieces, kind.damage_dealt / kind.pieces};
}

/// One game has no odds to speak of.
std::string outcomes_text(const Battle& battle, const battle::Totals& totals, const Style& style) {
  if (totals.sampling.trials > 1) {
    return odds_tables(winner_odds(battle, totals), "Winner", style) + odds_tables(length_odds(totals), "Turns", style);
  }
  const auto winner =
      static_cast<std::size_t>(std::find(totals.wins.begin(), totals.wins.end(), 1) - totals.wins.begin());
  return "  " + printable(verdict_text(battle, {winner, totals.games_by_length.begin()->first})) + ".\n\n";
}

std::string units_table(const battle::Match& match, std::size_t side, const battle::Totals& totals, bool colour) {
  Column kinds{fmt::format("{} ({})", match.battle.sides[side], battle::name_of(match.players.sides[side])), false};
  Column count{"Units"};
  Column lost{"Strength lost"};
  Column destroyed{"Destroyed"};
  Column dealt{"Damage dealt"};
  for (const battle::KindTotals& kind : totals.kinds[side]) {
    const KindMeans means = means_of(kind, totals);
    kinds.cells.push_back(kind.kind);
    count.cells.push_back(decimal(means.count));
    lost.cells.push_back(fmt::format("{:.1f}%", 100 * means.strength_lost));
    destroyed.cells.push_back(fmt::format("{:.1f}%", 100 * means.destroyed));
    dealt.cells.push_back(fmt::format("{:.2f}", means.damage_dealt));
  }
  return lay_out({kinds, count, lost, destroyed, dealt}, colour) + "\n";
}

Json units_json(std::size_t side, const battle::Totals& totals) {
  Json units = Json::array();
  for (const battle::KindTotals& kind : totals.kinds[side]) {
    const KindMeans means = means_of(kind, totals);
    units.push_back({{"kind", kind.kind},
                     {"count", means.count},
                     {"strength_lost", means.strength_lost},
                     {"destroyed", means.destroyed},
                     {"damage_dealt", means.damage_dealt}});
  }
  return units;
}

}  // namespace

std::string battle_text(const battle::Match& match, const battle::Totals& totals, const Sources& sources,
                        const Style& style) {
  const ask::Sampling& sampling = totals.sampling;
  std::string text =
      inked(match.battle.title, Ink::bold, style.colour) + "\n" + outcomes_text(match.battle, totals, style);
  text += units_table(match, 0, totals, style.colour) + units_table(match, 1, totals, style.colour);
  text += fmt::format("Played {}, seed {}, engine {}. Losses and damage are per unit.{}\n",
                      counted(sampling.trials, "game"), sampling.seed, name_of(sampling.engine),
                      sampling.trials > 1 ? " Margins are at 95% confidence." : "");
  return text + reliance_text(match.battle.lowered.assumptions, sources, style);
}

Json battle_json(const battle::Match& match, const battle::Totals& totals, const Sources& sources) {
  Json json = odds_json(winner_odds(match.battle, totals), sources);
  json["scenario"] = match.battle.title;
  const Json lengths = odds_json(length_odds(totals), sources);
  json["turns"] = {{"mean", lengths.at("mean")}, {"outcomes", lengths.at("outcomes")}};
  Json& sides = json["sides"] = sides_json(match);
  for (std::size_t side = 0; side < sides.size(); ++side) {
    sides[side]["units"] = units_json(side, totals);
  }
  return json;
}

Json sides_json(const battle::Match& match) {
  Json sides = Json::array();
  for (std::size_t side = 0; side < match.players.sides.size(); ++side) {
    sides.push_back({{"name", match.battle.sides[side]}, {"player", battle::name_of(match.players.sides[side])}});
  }
  return sides;
}

std::string verdict_text(const Battle& battle, const battle::Game& game) {
  return fmt::format("{} after {} turn{}",
                     game.winner == battle::neither_side ? "Drawn" : "Won by " + battle.sides.at(game.winner),
                     game.turns, game.turns == 1 ? "" : "s");
}

}  // namespace drillbook::report
