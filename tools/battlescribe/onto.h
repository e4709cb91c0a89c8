// How a package names the ruleset that it is imported onto.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace drillbook::battlescribe {

/// What follows `extends` in a package in `folder`, for loaded rules that were asked for as `asked`.
/// With no folder, a path is absolute.
std::string reference_to(const std::string& asked, const std::filesystem::path& main_file,
                         const std::optional<std::filesystem::path>& folder);

/// What an earlier import into this folder was onto, as `--onto` would take it.
std::optional<std::string> earlier_base(const std::filesystem::path& folder);

/// The shipped or installed ruleset `ID_adapter`. Empty if there is none.
std::string adapter_for(const std::string& id);

}  // namespace drillbook::battlescribe
