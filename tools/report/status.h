// How a command, or a call of the C library, ends.
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/report/json.h"

namespace drillbook::report {

/// When there are several, the greatest counts.
enum class Status : std::uint8_t { fine = 0, faulty_input = 1, wrong_usage = 2, limit_reached = 3, interrupted = 130 };

Status status_after(Severity severity);

/// The compiler's help on a missing file is meant for the writer of a ruleset. This puts `help` in its place, if no
/// file holds the path.
void reword_path_help(Diagnostic& diagnostic, std::string_view help);

/// Adds the keys that every result ends with.
void conclude(Json& result, Status status, Json diagnostics);

}  // namespace drillbook::report
