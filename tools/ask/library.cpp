#include "tools/ask/library.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "compiler/link/locate.h"
#include "tools/ask/own_file.h"

namespace drillbook::ask {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_within(const fs::path& folder, const fs::path& outer) {
  std::error_code absent;
  const fs::path real = fs::canonical(outer, absent);
  return !absent && std::mismatch(real.begin(), real.end(), folder.begin(), folder.end()).first == real.end();
}

fs::path find_shipped_folder() {
  const OwnFile& own = own_file();
  const fs::path above = own.folder.parent_path();
  std::vector<fs::path> places{above / "share/drillbook", own.folder};
  if (own.is_library) {
    places.push_back(above.parent_path() / "share/drillbook");  // From lib/x86_64-linux-gnu, say.
  }
  // A copy that has left the build folder must not seem whole only while the checkout lasts.
  if (is_within(own.folder, DRILLBOOK_BINARY_DIR)) {
    places.emplace_back(DRILLBOOK_SOURCE_DIR);
  }
  const auto found = std::find_if(places.begin(), places.end(), [](const fs::path& place) {
    return place.is_absolute() && is_folder(place / "rules") && is_folder(place / "stdlib");
  });
  return found != places.end() ? *found : "/" / places.front();
}

/// The folder that holds rules/ and stdlib/, or else the one that should.
const fs::path& shipped_folder() {
  static const fs::path folder = find_shipped_folder();
  return folder;
}

std::optional<fs::path> path_in_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<fs::path>(value) : std::nullopt;
}

std::optional<fs::path> home_folder() {
  if (auto home = path_in_environment("DRILLBOOK_HOME")) {
    return home;
  }
  if (const auto data = path_in_environment("XDG_DATA_HOME")) {
    return *data / "drillbook";
  }
  const auto user = path_in_environment("HOME");
  return user ? std::optional(*user / ".local/share/drillbook") : std::nullopt;
}

}  // namespace

fs::path shipped_rulesets() { return shipped_folder() / "rules"; }

std::optional<fs::path> installed_rulesets() {
  const auto home = home_folder();
  return home ? std::optional(*home / "rulesets") : std::nullopt;
}

std::vector<fs::path> ruleset_folders() {
  std::vector<fs::path> folders{shipped_rulesets()};
  if (const auto installed = installed_rulesets()) {
    folders.push_back(*installed);
  }
  return folders;
}

std::optional<fs::path> ruleset_named(const std::string& name) { return link::find_named(name, ruleset_folders()); }

fs::path stdlib_folder() { return shipped_folder() / "stdlib"; }

bool is_hidden_by_shipped(const std::string& name) {
  const auto installed = installed_rulesets();
  return installed && link::find_named(name, {*installed}) && link::find_named(name, {shipped_rulesets()});
}

link::Request request_for(std::string rules, std::vector<std::string> variants) {
  return {std::move(rules), std::move(variants), ruleset_folders(), stdlib_folder()};
}

}  // namespace drillbook::ask
