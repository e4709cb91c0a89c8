#include "tools/cli/output_path.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/cli/console.h"
#include "tools/cli/save_result.h"
#include "tools/cli/sweeps.h"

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
  outlast_reader();
  return path;
}

void refuse_to_overwrite_rules(const Session& session) {
  const auto path = session.arguments.value(flags::csv);
  for (const auto& [file, layer] : session.compilation.ruleset().layer_of_file) {
    std::error_code ignored;
    if (path && std::filesystem::equivalent(*path, session.compilation.sources.name({file}), ignored)) {
      throw UsageError(fmt::format("`{}` is part of the ruleset, so the table cannot take its place", *path),
                       "Give `--csv` another name.");
    }
  }
}

void save_output(Session& session, const Flag& flag, std::string_view text, report::Json& json) {
  const std::string path = session.arguments.value(flag).value();
  if (!save_result(session, path, text)) {
    return;
  }
  json[std::string(flag.name.substr(2))] = path;
  session.print(fmt::format("Wrote {}\n", printable(path)));
}

}  // namespace drillbook::cli
