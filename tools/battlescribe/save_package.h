// Puts imported files in a folder that may hold an earlier import, and the user's own work.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/translate/translate.h"

namespace drillbook::battlescribe {

/// Paths within the package.
struct Changes {
  std::vector<std::string> written;
  std::vector<std::string> unchanged;
  std::vector<std::string> removed;
  std::vector<std::string> kept;  // The user's own, or edited, where the import would have written or removed one.
};

/// Throws `Refusal`, and then the folder is as it was.
Changes save_package(const std::filesystem::path& folder, const std::vector<translate::File>& files);

}  // namespace drillbook::battlescribe
