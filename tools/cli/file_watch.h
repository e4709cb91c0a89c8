// Notices when a file that a ruleset was read from is saved. It goes by path and content, so it does not matter
// how an editor saves, nor how coarse the disk's clock is.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/diagnostics.h"

namespace drillbook::cli {

/// False if rules failed to load for a slip on the command line, such as a misspelt name, which no save would mend.
bool is_worth_watching(const std::vector<Diagnostic>& faults);

class FileWatch {
 public:
  /// Calls `load`, and from then on follows every file that it read or failed to find on this thread: bases, imports,
  /// variants, tables and lists. If it gives false, it may have stopped early, so the earlier files are followed too.
  bool follow(const std::function<bool()>& load);

  /// Whether any file is not as `follow` read it. True until the next `follow`, unless the edit is undone.
  bool has_changed();
  /// As `has_changed`, but waits for a change, and then for the editor to finish writing.
  bool wait_for_change(std::chrono::milliseconds timeout);

  std::vector<std::filesystem::path> paths() const;

 private:
  struct File {
    std::optional<std::string> loaded;
    std::optional<std::string> latest;
    std::optional<std::array<std::int64_t, 4>> stamp;  // Of `latest`, once it is old enough to be trusted.
  };

  /// Brings `latest` up to date, and says whether any differs from the last look.
  bool look();
  bool is_half_saved() const;

  std::map<std::filesystem::path, File> files_;
};

}  // namespace drillbook::cli
