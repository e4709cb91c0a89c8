// `--for`, as `odds`, `sim` and `battle` share it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/ask/method.h"
#include "tools/cli/command.h"
#include "tools/report/json.h"
#include "tools/sweep/views.h"

namespace drillbook::cli {

struct Arguments;

namespace flags {

inline constexpr Flag sweep{"--for", "NAME in VALUES",
                            "Ask once for each value: 5..30, an army or a,b,c; may be given again"};
inline constexpr Flag show{"--show", "NAME", "With --for: the outcome or field to show and to plot (all)"};
inline constexpr Flag csv{"--csv", "FILE.csv", "With --for: write a table for a spreadsheet"};
inline constexpr Flag svg{"--svg", "FILE.svg", "With --for: draw a line chart, or for two a heat map"};

}  // namespace flags

/// Throws UsageError if the flags above do not go together. Call it before the work begins.
void check_sweep_flags(const Arguments& arguments);

/// Nothing after reporting what is wrong. A battle has no query.
std::optional<std::vector<sweep::Axis>> axes_in(Session& session, const std::optional<std::string>& query);

/// Picks the series, prints or adds to `json`, writes the files, and reports the first cell that failed.
void report_grid(Session& session, sweep::Results results, report::Json& json);

void sweep_query(Session& session, const std::string& query, ask::Method method, report::Json& json);

}  // namespace drillbook::cli
