// What the commands `diff` and `watch` share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/session.h"
#include "tools/diff/comparison.h"

namespace drillbook::diff {

std::vector<cli::Flag> comparing_flags();
Scope scope_in(const cli::Arguments& arguments, std::optional<std::string> query);
ask::Method method_for(cli::Session& session);

/// Reports diagnostics whose spans are of this version.
void report_all(cli::Session& session, const Version& version, const std::vector<Diagnostic>& diagnostics);

/// Reports the errors of each question that failed, unless reading the later version has already brought them up.
void report_failed_questions(cli::Session& session, const Comparison& comparison);

}  // namespace drillbook::diff
