#include "tools/battle/game.h"

#include <algorithm>
#include <string_view>

namespace drillbook::battle {
namespace {

const Datum& field(const Datum& record, std::string_view name) {
  const auto found = std::find(record.names.begin(), record.names.end(), name);
  return record.items.at(static_cast<std::size_t>(found - record.names.begin()));
}

std::int64_t number(const Datum& record, std::string_view name) {
  return field(record, name).number.get_num().get_si();
}

std::size_t side(const Datum& player) {
  if (player.kind == Datum::Kind::none) {
    return neither_side;
  }
  return player.number == 0 ? 0 : 1;
}

}  // namespace

Game read_game(const Legend& legend, const Words& outcome) {
  const Datum result = legend.read_outcome(outcome);
  Game game{side(field(result, "winner")), number(result, "turns")};
  for (const Datum& piece : field(result, "pieces").items) {
    game.pieces.push_back({side(field(piece, "player")), field(piece, "kind").text, number(piece, "full_strength"),
                           number(piece, "strength"), number(piece, "damage_dealt")});
  }
  return game;
}

std::string winner_name(const Battle& battle, std::size_t winner) {
  return winner == neither_side ? "draw" : battle.sides.at(winner);
}

}  // namespace drillbook::battle
