// Which files a ruleset may read. Every path is judged by where it leads once links are followed.
#pragma once

#include <vector>

#include "compiler/link/locate.h"

namespace drillbook::link {

/// An installed or shipped package, or else the folder of a file that was given by path.
class Territory {
 public:
  Territory() = default;
  /// Of a main file or a scenario. `libraries` are the folders that hold installed and shipped packages.
  Territory(const Path& file, const std::vector<Path>& libraries);

  // Each reports a refusal at `mention`, in the same words whether or not the file exists.

  /// For an import or a table.
  bool admits_part(const Path& file, Span mention, Diagnostics& diagnostics) const;
  /// For a base or a variant. Unless this is a package, one with a `ruleset` line may lie elsewhere.
  bool admits_whole(const Path& place, Span mention, Diagnostics& diagnostics) const;
  /// Unless this is a package, a scenario may be a link to another scenario.
  bool admits_scenario(const Path& file, Diagnostics& diagnostics) const;

 private:
  Path folder_;
  bool is_package_ = false;
};

}  // namespace drillbook::link
