// What a package says of itself, on its `ruleset` line and in its manifest, package.txt.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/packages/contents.h"

namespace drillbook::packages {

struct Package {
  std::string name;
  std::string title;
  std::string version;
  std::string licence;
  std::map<std::string, std::string> needs;  // Each base, with its least version or nothing.
};

/// Of a folder or a lone file. Throws Refusal, in which it is called `shown`.
Package describe(const Path& path, const std::string& shown);
/// For a ruleset that is already there, and may be broken: then it has only its name.
Package describe_leniently(const Path& path);

}  // namespace drillbook::packages
