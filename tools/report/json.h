// Results for other programs. Keys may be added, but none is ever removed.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tools/ask/narrator.h"
#include "tools/ask/odds.h"

namespace drillbook::report {

using Json = nlohmann::ordered_json;

/// An object with "value", and "text" too where a JSON number cannot hold the value exactly.
Json value_json(const Datum& value);
Json odds_json(const ask::Odds& odds, const Sources& sources);
/// An object with "narration" and "narration_cut_short".
Json story_json(const ask::Story& story);
Json assumptions_json(const std::vector<Assumption>& assumptions, const Sources& sources);
/// Adds "file", "line" and "column".
void add_place(Json& json, Span span, const Sources& sources);
Json diagnostic_json(const Diagnostic& diagnostic, const Sources& sources);

/// One line of pure ASCII, which is safe for a terminal too.
std::string json_text(const Json& document);

}  // namespace drillbook::report
