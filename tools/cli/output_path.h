#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/cli/arguments.h"

namespace drillbook::cli {

/// The file that a flag names for a result, which messages call `what`. Nothing if the flag is not given.
/// Strict, so that a slip of the hand cannot put a result in the place of someone's rules. Throws UsageError.
std::optional<std::filesystem::path> output_path(const Arguments& arguments, const Flag& flag,
                                                 const std::vector<std::string_view>& endings, std::string_view what);

}  // namespace drillbook::cli
