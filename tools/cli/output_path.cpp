#include "tools/cli/output_path.h"

#include <fmt/core.h>

#include <algorithm>

namespace drillbook::cli {

std::optional<std::filesystem::path> output_path(const Arguments& arguments, const Flag& flag,
                                                 const std::vector<std::string_view>& endings, std::string_view what) {
  const auto name = arguments.value(flag);
  if (!name) {
    return std::nullopt;
  }
  std::filesystem::path path = *name;
  std::error_code ignored;
  if (std::find(endings.begin(), endings.end(), path.extension().string()) == endings.end()) {
    throw UsageError(fmt::format("`{}` needs a name that ends in {}, not `{}`", flag.name, endings.front(), *name));
  }
  if (path.has_parent_path() && !is_directory(path.parent_path(), ignored)) {
    throw UsageError(fmt::format("there is no folder `{}` for the {}", path.parent_path().string(), what));
  }
  if (exists(path, ignored) && !is_regular_file(path, ignored)) {
    throw UsageError(fmt::format("`{}` is not a file, so the {} cannot take its place", *name, what));
  }
  return path;
}

}  // namespace drillbook::cli
