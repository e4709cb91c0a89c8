#include "tools/packages/repository.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "tools/os/git.h"
#include "tools/os/temporary_folder.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"

namespace drillbook::packages {
namespace {

/// Room for the largest package, with git's own headings.
constexpr std::uint64_t most_git_bytes = archive::Allowance::most_bytes * 2;
/// A tiny repository can list billions of files, by using one folder again and again.
constexpr std::uint64_t most_listing_bytes = std::uint64_t{8} << 20;

/// While it lives, a program that this one starts is stopped if it writes a larger file.
class FileSizeCap {
 public:
  explicit FileSizeCap(std::uint64_t bytes) : handler_(std::signal(SIGXFSZ, SIG_DFL)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit capped{std::min<rlim_t>(bytes, before_.rlim_cur), before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &capped);
  }
  ~FileSizeCap() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }
  FileSizeCap(const FileSizeCap&) = delete;
  FileSizeCap& operator=(const FileSizeCap&) = delete;

 private:
  void (*handler_)(int);  // Drillbook ignores the signal, and git would then carry on in vain.
  rlimit before_{};
};

/// A bare copy of one commit.
class Clone {
 public:
  explicit Clone(const Origin& origin) : source_(origin.source) {
    // This outranks the user's settings, and leaves out the transports that name a program, such as ext::.
    setenv("GIT_ALLOW_PROTOCOL", "file:git:http:https:ssh", 1);
    setenv("GIT_NO_LAZY_FETCH", "1", 1);
    setenv("LANGUAGE", "en", 1);  // Its complaints are read below, and quoted in English messages.
    // A small download can unpack to a huge object, which git would hold whole.
    setenv("GIT_ALLOC_LIMIT", std::to_string(archive::Allowance::most_bytes).c_str(), 1);
    // Within a git hook, these would point at the user's own repository.
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}) {
      unsetenv(name);
    }
    try {
      fetch(origin, "--depth=1");
    } catch (const archive::Error& error) {
      // A web server that only hands out files cannot leave out the history.
      if (std::string_view(error.what()).find("shallow") == std::string_view::npos) {
        throw;
      }
      fetch(origin, "--no-depth");
    }
  }

  std::string ask(std::vector<std::string> words, const std::string& input = "",
                  std::uint64_t cap = most_git_bytes) const {
    words.insert(words.begin(), "--git-dir=copy");
    return run(std::move(words), input, cap);
  }

 private:
  void fetch(const Origin& origin, const std::string& depth) const {
    std::vector<std::string> words{"clone", "--quiet", "--bare", "--no-local", depth, "--template="};
    if (origin.commit.empty() && !origin.tag.empty()) {
      words.push_back("--branch=" + origin.tag);
    }
    words.insert(words.end(), {"--", origin.source, "copy"});
    run(std::move(words));
    if (!origin.commit.empty()) {
      ask({"fetch", "--quiet", depth, "--no-tags", "--no-recurse-submodules", "--", origin.source, origin.commit});
    }
  }

  std::string run(std::vector<std::string> words, const std::string& input = "",
                  std::uint64_t cap = most_git_bytes) const {
    words.insert(words.begin(), {"-c", "core.hooksPath=/dev/null", "-c", "maintenance.auto=false", "-c",
                                 "pack.threads=1", "-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60"});
    const FileSizeCap capped(cap);
    os::GitResult result = os::run_git(scratch_.path(), std::move(words), scratch_.path(), input);
    if (result.out.size() >= cap) {
      throw archive::Error("it has far too many files and folders", true);
    }
    if (result.is_late) {
      refuse(messages::too_slow, {source_, result.complaint});
    }
    if (!result.is_ok) {
      throw archive::Error(fmt::format("git could not fetch it ({})", result.complaint));
    }
    return std::move(result.out);
  }

  std::string source_;
  os::TemporaryFolder scratch_;
};

}  // namespace

Files files_in_repository(Origin& origin) {
  if (origin.source.starts_with('-') || origin.commit.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw archive::Error("that is not a git address and commit");
  }
  const Clone clone(origin);
  const std::string revision = origin.commit.empty() ? "HEAD" : origin.commit;
  origin.commit = os::first_line(clone.ask({"rev-parse", "--verify", revision + "^{commit}"}));

  std::vector<os::TreeEntry> entries =
      os::tree_entries(clone.ask({"ls-tree", "-r", "-t", "-l", "-z", origin.commit}, "", most_listing_bytes));
  std::erase_if(entries, [](const os::TreeEntry& entry) { return entry.is_folder || is_litter(entry.path); });
  archive::Allowance allowance;
  std::string ids;
  for (const os::TreeEntry& entry : entries) {
    if (entry.is_link || !entry.is_blob) {
      throw archive::Error(fmt::format("`{}` is a link or a submodule, not a plain file", entry.path.string()));
    }
    allowance.take_file(entry.size);
    ids += entry.id + "\n";
  }
  const std::string batch = clone.ask({"cat-file", "--batch"}, ids);
  std::string_view rest = batch;
  Files files;
  for (const os::TreeEntry& entry : entries) {
    const auto bytes = os::take_blob(rest, entry);
    if (!bytes) {
      throw archive::Error(fmt::format("the repository lacks `{}`", entry.path.string()));
    }
    files.push_back({entry.path.string(), std::string(*bytes)});
  }
  return tidied(std::move(files));
}

}  // namespace drillbook::packages
