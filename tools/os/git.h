// Runs the git program.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::os {

struct GitResult {
  bool is_ok = false;
  std::string out;
  std::string complaint;
  bool is_late = false;
};

/// Its streams are files in `scratch`, so neither side can wait for the other. It is stopped after ten minutes, or
/// DRILLBOOK_GIT_SECONDS.
GitResult run_git(const std::filesystem::path& folder, std::vector<std::string> words,
                  const std::filesystem::path& scratch, const std::string& input = "");

std::string first_line(const std::string& text);

struct TreeEntry {
  std::string id;
  std::uint64_t size = 0;
  std::filesystem::path path;
  bool is_blob = false;
  bool is_folder = false;
  bool is_link = false;
};

/// From the output of `ls-tree -r -l -z`.
std::vector<TreeEntry> tree_entries(const std::string& listing);

/// Takes the entry's bytes from the front of the output of `cat-file --batch`. Nothing if git lacked them.
std::optional<std::string_view> take_blob(std::string_view& batch, const TreeEntry& entry);

}  // namespace drillbook::os
