// Plays the match-ups. Each heat stands alone, so heats may be played in any order, or anywhere.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/ask/method.h"
#include "tools/worth/field.h"

namespace drillbook::worth {

/// One fight, with these entrants in one role, and these opponents in the other.
struct Heat {
  std::size_t fight = 0;
  std::size_t role = 0;
  std::vector<std::size_t> entrants;
  std::vector<std::size_t> opponents;  // Places in the field's opponents.
};

/// The mean result of a match-up, as what each side gains.
struct Bout {
  bool is_refused = false;
  bool is_win_or_lose = false;
  double first = 0;
  double second = 0;
  double variance = 0;  // Of the mean. None if it is exact.
};

/// What an entrant gains against one opponent, and concedes, over every fight in both roles.
struct Score {
  double gained = 0;
  double conceded = 0;
  double variance = 0;

  bool operator==(const Score&) const = default;
};

/// By entrant, and then by opponent.
using Scores = std::vector<std::vector<Score>>;

std::vector<Heat> heats_of(const Field& field);

/// Unless the method gives a number of trials: exact odds for a few match-ups, and else a fixed budget shared out.
ask::Method method_for(const std::vector<Heat>& heats, ask::Method method);

/// By entrant, and then by opponent. Nothing after reporting an error.
std::optional<std::vector<Bout>> play_heat(Compilation& compilation, const Field& field, const Heat& heat,
                                           const ask::Method& method);

/// `bouts` has the results of each heat.
Scores scores_from(const Field& field, const std::vector<Heat>& heats, const std::vector<std::vector<Bout>>& bouts);

}  // namespace drillbook::worth
