#include "compiler/link/territory.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "compiler/link/messages.h"

namespace drillbook::link {
namespace {

/// Asks the system, from the working folder. A user may be barred from the folders above that, as under `sudo -u`.
Path destination_from_here(const Path& whole) {
  std::error_code error;
  const Path from_here = whole.lexically_relative(std::filesystem::current_path(error));
  const int descriptor = open(from_here.c_str(), O_PATH | O_CLOEXEC);
  if (descriptor < 0) {
    return {};
  }
  Path destination = std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), error);
  close(descriptor);
  return destination;
}

/// Empty if there is no telling where the path leads.
Path destination_of(const Path& path) {
  if (path.native().find('\0') != std::string::npos) {
    return {};
  }
  std::error_code error;
  const Path whole = std::filesystem::absolute(path, error);
  Path destination = std::filesystem::weakly_canonical(whole, error);
  return error == std::errc::permission_denied ? destination_from_here(whole) : destination;
}

bool lies_within(const Path& file, const Path& folder) {
  const Path destination = destination_of(file);
  return !folder.empty() &&
         std::mismatch(folder.begin(), folder.end(), destination.begin(), destination.end()).first == folder.end();
}

/// The package that an absolute path enters, even if a link then leads out of it.
std::optional<Path> package_entered(const Path& file, const std::vector<Path>& libraries) {
  for (const Path& library : libraries) {
    const Path shelf = destination_of(library);
    Path walked;
    const Path folder = file.parent_path();
    for (auto step = folder.begin(); step != folder.end(); walked /= *step++) {
      if (walked.empty() || *step == "." || *step == ".." || destination_of(walked) != shelf) {
        continue;
      }
      Path package = destination_of(walked / *step);
      if (std::find(step, folder.end(), "..") == folder.end() || lies_within(file, package)) {
        return package;
      }
    }
  }
  return std::nullopt;
}

bool is_ruleset(const Path& place) {
  Diagnostics ignored;
  const std::optional<Path> main = main_file(place, {}, ignored);
  const Path file = main ? destination_of(*main) : Path();
  return ending_of(file) == ".drill" && has_header(file);
}

/// A game's `variants` and `scenarios` folders are part of the game.
Path home_of(const Path& file) {
  for (const Path& folder : {file.parent_path(), destination_of(file.parent_path())}) {
    if ((folder.filename() == "variants" || folder.filename() == "scenarios") &&
        !rulesets_in(folder.parent_path()).empty()) {
      return destination_of(folder.parent_path());
    }
  }
  return destination_of(file.parent_path());
}

}  // namespace

Territory::Territory(const Path& file, const std::vector<Path>& libraries) {
  std::error_code ignored;
  const Path whole = std::filesystem::absolute(file, ignored);
  std::optional<Path> package = package_entered(whole, libraries);
  if (!package) {
    package = package_entered(destination_of(whole.parent_path()) / whole.filename(), libraries);
  }
  is_package_ = package.has_value();
  folder_ = package ? *package : home_of(whole);
}

bool Territory::admits_part(const Path& file, Span mention, Diagnostics& diagnostics) const {
  if (lies_within(file, folder_)) {
    return true;
  }
  diagnostics.report(is_package_ ? messages::file_outside_package : messages::file_outside_folder, mention,
                     {file.string(), folder_.string()});
  return false;
}

bool Territory::admits_whole(const Path& place, Span mention, Diagnostics& diagnostics) const {
  return (!is_package_ && !lies_within(place, folder_) && is_ruleset(place)) ||
         admits_part(place, mention, diagnostics);
}

bool Territory::admits_scenario(const Path& file, Diagnostics& diagnostics) const {
  return (!is_package_ && ending_of(destination_of(file)) == ending_of(file)) || admits_part(file, {}, diagnostics);
}

}  // namespace drillbook::link
