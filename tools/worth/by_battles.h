// From the games that each line-up wins to prices. Line-ups may be played in any order, or anywhere.
#pragma once

#include <optional>
#include <vector>

#include "tools/ask/method.h"
#include "tools/worth/line_ups.h"

namespace drillbook::worth {

/// The side's wins in each run of games, with a draw as half. All line-ups play the same runs, from the same seeds.
using Winnings = std::vector<double>;

/// Plays `method.trials` games. Nothing after reporting an error.
std::optional<Winnings> play_line_up(Compilation& compilation, const LineUp& line_up, std::size_t side,
                                     const ask::Method& method);

/// Plays nothing. There are winnings for each line-up, and they are empty where it could not be played.
Appraisal appraise_battles(const Battle& battle, const Experiment& experiment, const std::vector<Winnings>& winnings,
                           const ask::Method& method);

}  // namespace drillbook::worth
