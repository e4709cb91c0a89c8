#include "tools/cli/file_watch.h"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <thread>
#include <utility>

#include "compiler/source/read_file.h"

namespace drillbook::cli {
namespace {

using WatchClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_looks{5};
/// A file that is still being written changes again within this time.
constexpr std::chrono::milliseconds settling_time{2};
/// How long a file may be missing or empty before that is taken as meant.
constexpr std::chrono::milliseconds longest_save{300};
/// Some disks keep time only to the nearest two seconds.
constexpr std::time_t seconds_until_stamp_is_sure = 3;

/// Equal stamps mean equal contents. Nothing for a file that could yet change and keep its stamp.
std::optional<std::array<std::int64_t, 4>> stamp_of(const std::filesystem::path& path) {
  struct stat facts{};
  if (::stat(path.c_str(), &facts) != 0) {
    return std::array<std::int64_t, 4>{};
  }
  if (std::time(nullptr) - facts.st_ctime < seconds_until_stamp_is_sure) {
    return std::nullopt;
  }
  return std::array<std::int64_t, 4>{static_cast<std::int64_t>(facts.st_ino), facts.st_size, facts.st_mtime,
                                     facts.st_ctime};
}

}  // namespace

bool FileWatch::follow(const std::function<bool()>& load) {
  look();
  ReadLog log;
  const bool is_loaded = load();
  if (is_loaded) {
    files_.clear();
  }
  for (auto& [path, file] : files_) {
    file.loaded = file.latest;
  }
  for (const auto& [path, bytes] : log.files) {
    files_[path] = {bytes, bytes, std::nullopt};
  }
  return is_loaded;
}

bool FileWatch::look() {
  bool has_moved = false;
  for (auto& [path, file] : files_) {
    const auto stamp = stamp_of(path);
    if (!stamp || stamp != file.stamp) {
      std::optional<std::string> bytes = bytes_of_file(path);
      has_moved = has_moved || bytes != file.latest;
      file.latest = std::move(bytes);
      file.stamp = stamp;
    }
  }
  return has_moved;
}

bool FileWatch::has_changed() {
  look();
  return std::any_of(files_.begin(), files_.end(),
                     [](const auto& entry) { return entry.second.latest != entry.second.loaded; });
}

bool FileWatch::is_half_saved() const {
  return std::any_of(files_.begin(), files_.end(), [](const auto& entry) {
    const File& file = entry.second;
    return file.latest != file.loaded && (!file.latest || file.latest->empty());
  });
}

bool FileWatch::wait_for_change(std::chrono::milliseconds timeout) {
  const WatchClock::time_point start = WatchClock::now();
  for (;;) {
    if (has_changed()) {
      const WatchClock::time_point patience = WatchClock::now() + longest_save;
      do {
        std::this_thread::sleep_for(settling_time);
      } while ((look() || is_half_saved()) && WatchClock::now() < patience);
      if (has_changed()) {
        return true;
      }
    }
    if (std::chrono::duration_cast<std::chrono::milliseconds>(WatchClock::now() - start) >= timeout) {
      return false;
    }
    std::this_thread::sleep_for(between_looks);
  }
}

std::vector<std::filesystem::path> FileWatch::paths() const {
  std::vector<std::filesystem::path> followed;
  followed.reserve(files_.size());
  for (const auto& [path, file] : files_) {
    followed.push_back(path);
  }
  return followed;
}

bool is_worth_watching(const std::vector<Diagnostic>& faults) {
  return std::all_of(faults.begin(), faults.end(), [](const Diagnostic& fault) { return fault.span.file != 0; });
}

}  // namespace drillbook::cli
