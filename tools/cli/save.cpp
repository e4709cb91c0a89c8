#include "tools/cli/save.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <random>

namespace drillbook::cli {

std::error_code save_file(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path draft = path.parent_path() / fmt::format(".drillbook-{:08x}", std::random_device{}());
  std::FILE* file = std::fopen(draft.c_str(), "wx");
  if (file == nullptr) {
    return {errno, std::generic_category()};
  }
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && written && std::rename(draft.c_str(), path.c_str()) == 0) {
    return {};
  }
  const std::error_code error(errno, std::generic_category());
  std::remove(draft.c_str());
  return error;
}

}  // namespace drillbook::cli
