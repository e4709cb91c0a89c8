// A ruleset as a git revision has it. The work tree and the repository are left as they are.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compiler/link/link.h"
#include "tools/diff/version.h"
#include "tools/os/temporary_folder.h"

namespace drillbook::diff {

/// Whether git knows the name, in the repository that holds the path.
bool is_revision(const std::string& name, const std::filesystem::path& path);

/// A temporary copy of every file of a revision that a ruleset could read.
class Snapshot {
 public:
  /// Of the repository that holds the path. Throws the Diagnostic that says why it cannot be had.
  Snapshot(const std::string& revision, const std::filesystem::path& path);

  /// The request for that path, with its variants, bases and library from the snapshot wherever it has them.
  link::Request redirect(link::Request request) const;
  Alias alias() const { return {files_, revision_ + ":"}; }

 private:
  [[noreturn]] void refuse(const std::string& why) const;
  void copy_files(const std::string& tree) const;
  /// Nothing if the revision has no such file or folder.
  std::optional<std::filesystem::path> copy_of(const std::filesystem::path& original) const;

  os::TemporaryFolder temporary_;
  std::string revision_;
  std::filesystem::path path_;
  std::filesystem::path top_;    // Of the work tree.
  std::filesystem::path files_;  // The copy of that.
  std::filesystem::path rules_;
};

}  // namespace drillbook::diff
