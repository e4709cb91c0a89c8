// A comparison, for a terminal and for other programs.
#pragma once

#include <string>

#include "tools/diff/comparison.h"
#include "tools/report/json.h"
#include "tools/report/text.h"

namespace drillbook::diff {

std::string comparison_text(const Comparison& comparison, const report::Style& style);

/// A line for each question, as the later version answers it.
std::string standing_text(const Comparison& comparison, const report::Style& style);

/// An object with "changes", "questions" and "more_match_ups".
report::Json comparison_json(const Comparison& comparison);

inline const Sources& sources_of(const Comparison& comparison, bool is_new) {
  return (is_new ? comparison.after : comparison.before)->sources();
}

}  // namespace drillbook::diff
