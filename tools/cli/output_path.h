#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/cli/session.h"

namespace drillbook::cli {

/// The file that a flag names for a result, which messages call `what`. Nothing if the flag is not given.
/// Strict, so that a slip of the hand cannot put a result in the place of someone's rules. Throws UsageError.
/// With a file to write, the command outlasts the reader of its output.
std::optional<std::filesystem::path> output_path(const Arguments& arguments, const Flag& flag,
                                                 const std::vector<std::string_view>& endings, std::string_view what);

/// Throws UsageError if `--csv` names a file of the loaded ruleset, which may keep its units in one.
void refuse_to_overwrite_rules(const Session& session);

/// Saves the text in the file that the flag names, and tells of that or of the failure.
void save_output(Session& session, const Flag& flag, std::string_view text, report::Json& json);

}  // namespace drillbook::cli
