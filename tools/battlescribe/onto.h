// Which ruleset a package is to be imported onto.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace drillbook::battlescribe {

/// What an earlier import into this folder was onto, as `--onto` would take it.
std::optional<std::string> earlier_base(const std::filesystem::path& folder);

/// The shipped or installed ruleset `ID_adapter`. Empty if there is none.
std::string adapter_for(const std::string& id);

}  // namespace drillbook::battlescribe
