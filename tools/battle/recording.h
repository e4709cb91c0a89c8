// One game, watched: what it showed and what it said.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tools/ask/answer.h"
#include "tools/battle/game.h"
#include "tools/battle/match.h"

namespace drillbook::battle {

/// A value from `show`, for Legend::read. Its words take far less room than its Datum would.
struct Picture {
  ir::Site site{};
  Words words;
};

struct Phase {
  Picture picture;  // A PhaseView, at the phase's end.
  std::vector<std::string> log;
};

struct Recording {
  std::uint64_t seed = 0;
  std::uint64_t game = 0;
  std::optional<Picture> table;  // A TableView.
  std::vector<Phase> phases;
  std::vector<std::string> closing_log;  // What was said after the last phase.
  bool cut_short = false;
  std::variant<Game, ask::Failure> ending;

  /// Not so after a fault in the deployment.
  bool has_begun() const { return table && !phases.empty(); }
};

/// The game that has this number in any batch with this method's seed.
Recording record_game(const Match& match, const ask::Method& method, std::uint64_t game);

}  // namespace drillbook::battle
