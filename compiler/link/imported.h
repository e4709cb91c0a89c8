#pragma once

#include <filesystem>

namespace drillbook::link {

/// Whether `import` wrote the package that has this main file.
inline bool is_imported_package(const std::filesystem::path& main) {
  std::error_code error;
  return exists(main.parent_path() / "omissions.txt", error);
}

}  // namespace drillbook::link
