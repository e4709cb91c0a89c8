#include "tools/os/git.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

#include "tools/os/child.h"
#include "tools/os/save.h"

namespace drillbook::os {
namespace {

namespace fs = std::filesystem;

std::chrono::seconds time_for_git() {
  const char* setting = std::getenv("DRILLBOOK_GIT_SECONDS");
  const std::string_view text = setting == nullptr ? "" : setting;
  int seconds = 0;
  std::from_chars(text.data(), text.data() + text.size(), seconds);
  return std::chrono::seconds(seconds > 0 ? seconds : 600);
}

}  // namespace

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

GitResult run_git(const fs::path& folder, std::vector<std::string> words, const fs::path& scratch,
                  const std::string& input) {
  words.insert(words.begin(), {"git", "-C", folder.string()});
  const fs::path in = scratch / "in";
  const fs::path out = scratch / "out";
  const fs::path err = scratch / "err";
  if (!(std::ofstream(in, std::ios::binary) << input << std::flush)) {
    return {false, "", "there is no room in the temporary folder"};
  }

  const auto child = start_child("git", std::move(words), [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT | O_TRUNC, S_IRWXU);
    posix_spawn_file_actions_addopen(actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT | O_TRUNC, S_IRWXU);
  });
  if (!child) {
    return {false, "", "git is not installed"};
  }
  const auto status = wait_for_child(*child, time_for_git());
  if (!status) {
    return {false, "", fmt::format("git was stopped after {} s", time_for_git().count()), true};
  }
  return {*status == 0, whole_file(out).value_or(""), first_line(whole_file(err).value_or(""))};
}

std::vector<TreeEntry> tree_entries(const std::string& listing) {
  std::vector<TreeEntry> entries;
  std::istringstream lines(listing);
  for (std::string line; std::getline(lines, line, '\0');) {
    TreeEntry entry{.path = line.substr(line.find('\t') + 1)};
    std::string mode;
    std::string type;
    std::istringstream(line) >> mode >> type >> entry.id >> entry.size;
    entry.is_blob = type == "blob";
    entry.is_folder = type == "tree";
    entry.is_link = mode == "120000";
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::optional<std::string_view> take_blob(std::string_view& batch, const TreeEntry& entry) {
  const std::string heading = entry.id + " blob " + std::to_string(entry.size) + "\n";
  if (!batch.starts_with(heading) || batch.size() <= heading.size() + entry.size) {
    return std::nullopt;
  }
  const std::string_view bytes = batch.substr(heading.size(), entry.size);
  batch.remove_prefix(heading.size() + entry.size + 1);
  return bytes;
}

}  // namespace drillbook::os
