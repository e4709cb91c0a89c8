// The rulesets that can be named. An installed package keeps its origin in a hidden file of its own folder, so the
// two change together, and there is no index to fall out of step.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/packages/package.h"
#include "tools/packages/source.h"

namespace drillbook::packages {

inline constexpr std::string_view origin_file = ".origin.json";

struct Shelved {
  Package package;
  Path path;
  std::optional<Origin> origin;  // Nothing unless `add` put it there.

  bool is_edited() const { return origin && hash_at(path) != origin->hash; }
};

Shelved shelved_at(const Path& path);
/// In order of name.
std::vector<Shelved> shelved_in(const Path& folder);

/// Throws Refusal if the environment names no home.
Path installed_folder();
/// Throws Refusal unless `add` installed a package of this name.
Shelved added_package(const std::string& name);

/// The names that it builds on, however indirectly.
std::set<std::string> all_bases(const Package& package, const std::vector<Path>& folders);

}  // namespace drillbook::packages
