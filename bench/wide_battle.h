// Makes a scenario larger without changing its density.
#pragma once

#include <filesystem>
#include "tools/os/temporary_folder.h"

namespace drillbook::bench {

/// Copies of a scenario side by side on one table, in a temporary file that lasts as long as this does.
/// An army has one Army Commander, so in all but the middle copy he is a Corps Commander.
class WideBattle {
 public:
  WideBattle(const std::filesystem::path& original, int copies);

  const std::filesystem::path& file() const { return file_; }

 private:
  os::TemporaryFolder folder_;
  std::filesystem::path file_ = folder_.path() / "wide.scenario";
};

}  // namespace drillbook::bench
