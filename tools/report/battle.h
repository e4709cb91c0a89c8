// The results of a battle, for a terminal and for other programs.
#pragma once

#include <string>

#include "tools/battle/match.h"
#include "tools/battle/totals.h"
#include "tools/report/json.h"
#include "tools/report/text.h"

namespace drillbook::report {

std::string battle_text(const battle::Match& match, const battle::Totals& totals, const Sources& sources,
                        const Style& style);
Json battle_json(const battle::Match& match, const battle::Totals& totals, const Sources& sources);

/// For each side, an object with "name" and "player".
Json sides_json(const battle::Match& match);

/// Such as "Won by Union after 6 turns".
std::string verdict_text(const Battle& battle, const battle::Game& game);

}  // namespace drillbook::report
