#pragma once

#include <filesystem>
#include <string_view>

#include "tools/cli/session.h"

namespace drillbook::cli {

/// False after reporting why it could not be saved.
bool save_result(Session& session, const std::filesystem::path& path, std::string_view text);

}  // namespace drillbook::cli
