// From the scores of match-ups to prices.
#pragma once

#include "tools/worth/match_ups.h"
#include "tools/worth/price.h"

namespace drillbook::worth {

/// Plays nothing. The method is the one by which the scores were found.
Appraisal appraise_match_ups(const check::Model& model, const Wanted& wanted, const Field& field, const Scores& scores,
                             const ask::Method& method);

}  // namespace drillbook::worth
