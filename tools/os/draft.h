#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string_view>

namespace drillbook::os {

/// A hidden file that is given its real name only once it is whole. Each step throws std::system_error.
/// Its writer holds a lock on it, so the next draft in the folder can tell one that a kill left, and clears that away.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& folder);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void copy_access(const struct stat& old) const;
  /// Returns once the text is on the disk.
  void write(std::string_view text) const;

  void replace(const std::filesystem::path& target) const;
  /// Fails with `file_exists` if anything has that name.
  void create(const std::filesystem::path& target) const;

 private:
  std::filesystem::path path_;
  int file_ = -1;
};

}  // namespace drillbook::os
