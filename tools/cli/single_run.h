// What the commands that make one run of a query share.
#pragma once

#include <variant>

#include "tools/cli/flags.h"
#include "tools/cli/session.h"

namespace drillbook::cli {

inline constexpr Flag run_seed_flag{flags::seed.name, "S",
                                    "Roll the same dice as another time (a new seed, which is shown)"};
inline constexpr Flag run_dice_flag{"--dice", "FACES", "Use these faces, such as 6,4,1, in the order rolled"};

/// Throws UsageError if there is no query, or if the flags for dice are at odds.
Subject subject_of_run(const Session& session);
ask::Dice dice_of_run(const Session& session, const Legend& legend);
/// Tells nothing of scripted dice.
void tell_seed(Session& session, const ask::Dice& dice);
/// The result and its assumptions, or else the failure.
void tell_ending(Session& session, const std::variant<Datum, ask::Failure>& ending, const Lowered& lowered,
                 const Subject& asked, const ask::Dice& dice);

}  // namespace drillbook::cli
