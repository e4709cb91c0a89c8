#include "tools/packages/shelf.h"

#include <system_error>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "tools/ask/library.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"

namespace drillbook::packages {
namespace {

std::optional<Origin> recorded_origin(const Path& folder) {
  try {
    return nlohmann::ordered_json::parse(bytes_of_file(folder / origin_file).value_or("")).get<Origin>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

Shelved shelved_at(const Path& path) { return {describe_leniently(path), path, recorded_origin(path)}; }

std::vector<Shelved> shelved_in(const Path& folder) {
  std::vector<Shelved> all;
  for (const std::string& name : link::names_in({folder})) {
    if (const auto path = link::find_named(name, {folder})) {
      all.push_back(shelved_at(*path));
    }
  }
  return all;
}

Path installed_folder() {
  const auto folder = ask::installed_rulesets();
  if (!folder) {
    refuse(messages::not_saved, {"neither DRILLBOOK_HOME nor HOME is set"});
  }
  return std::filesystem::absolute(*folder).lexically_normal();
}

Shelved added_package(const std::string& name) {
  const Path folder = installed_folder();
  // One that has lost its rules must still be found, to be mended or removed.
  const bool has_origin = !link::looks_like_path(name) && recorded_origin(folder / name);
  if (has_origin) {
    return shelved_at(folder / name);
  }
  if (const auto path = link::find_named(name, {folder})) {
    refuse(messages::not_added, {path->string()});
  }
  throw Refusal{{make_diagnostic(messages::unknown, {}, {name}).suggest(name, link::names_in({folder}))}};
}

std::set<std::string> all_bases(const Package& package, const std::vector<Path>& folders) {
  std::set<std::string> names;
  for (std::vector<Package> waiting{package}; !waiting.empty();) {
    const Package next = std::move(waiting.back());
    waiting.pop_back();
    for (const auto& [name, least] : next.needs) {
      const auto path = link::find_named(name, folders);
      if (names.insert(name).second && path) {
        waiting.push_back(describe_leniently(*path));
      }
    }
  }
  return names;
}

}  // namespace drillbook::packages
