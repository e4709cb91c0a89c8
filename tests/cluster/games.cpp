#include "tests/cluster/games.h"

#include <catch2/catch.hpp>

#include "runtime/ir/serialise.h"

namespace drillbook::testing {
namespace {

constexpr std::string_view brawl_rules = R"(ruleset brawl
import battlefield
type Unit { might: int, points: int }
army folk
units Unit for folk {
  | id    | might | points |
  | runt  | 2     | 20     |
  | lad   | 3     | 30     |
  | giant | 7     | 50     |
}
option club for Unit costs 5 { might += 1 }
value bad_luck -> int = 0

fight tussle(a: Unit, b: Unit) = (a.might)d6.sum >= (b.might)d6.sum

procedure deploy(unit: Unit, spot: Spot) -> Piece = new_piece(spot, 4cm, 2cm, unit.might)
procedure play -> Player? {
  show_phase("Brawl")
  turn_number = d3
  if 1 / (d50 - bad_luck) == 1 {
    return none
  }
  for piece in every(Piece) {
    piece.strength -= d3 - 1
    piece.damage_dealt += d6
  }
  let ours = every(Piece).where(it.player == first_player).map(it.strength).sum
  return if d20 <= ours + turns then first_player else second_player
}
)";

constexpr std::string_view yard_scenario = R"(The Yard
Table: 60cm x 60cm
Turns: 2
Side Reds: folk
3 x runt, at 15cm 5cm
giant, at 40cm 5cm
Side Blues: folk
4 x lad, at 30cm 55cm
)";

/// The first save may be of a checkpoint with nothing in it, which is under 200 bytes.
constexpr std::string_view killer = R"sh(before=$(cksum saved 2>/dev/null)
"$@" &
until [ -s saved ] && [ "$(wc -c <saved)" -gt 200 ] && [ "$(cksum saved)" != "$before" ]; do
  kill -0 $! || exit 99
  sleep 0.02
done
kill -KILL "$(cat pid)"
wait $!
)sh";

}  // namespace

Brawl::Brawl() {
  write("brawl.drill", brawl_rules);
  write("yard.scenario", yard_scenario);
}

void Brawl::change(const Path& file, const std::string& from, const std::string& to) const {
  std::string text = read_file(folder() / file);
  REQUIRE(contains(text, from));
  write(file, text.replace(text.find(from), from.size(), to));
}

Result Brawl::kill_after_a_save(const std::string& command) const {
  write("killer.sh", killer);
  return shell("sh killer.sh " + command);
}

cluster::Checkpoint Brawl::checkpoint() const {
  const std::string file = read_file(folder() / "saved");
  const std::string body = file.substr(file.find('\n', file.find('\n') + 1) + 1);
  return ir::deserialised<cluster::Checkpoint>(body);
}

void Brawl::edit(void (*alter)(cluster::Checkpoint&)) const {
  cluster::Checkpoint altered = checkpoint();
  alter(altered);
  write("saved", cluster::checkpoint_bytes(altered));
}

}  // namespace drillbook::testing
