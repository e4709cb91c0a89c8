// How a ruleset that Drillbook writes names its base.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace drillbook::report {

/// What follows `extends` in a file in `folder`, for loaded rules that were asked for as `asked`.
/// With no folder, a path is absolute.
std::string reference_to(const std::string& asked, const std::filesystem::path& main_file,
                         const std::optional<std::filesystem::path>& folder);

}  // namespace drillbook::report
