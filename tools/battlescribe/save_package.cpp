#include "tools/battlescribe/save_package.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <fstream>
#include <map>
#include <set>

#include "tools/archive/zip.h"
#include "tools/battlescribe/messages.h"
#include "tools/os/save.h"

namespace drillbook::battlescribe {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view record_name = ".imported";

/// For each path, the fingerprints of what an import put there.
using Record = std::map<std::string, std::set<std::string>>;

/// FNV-1a. Git may change line ends, which is no edit.
std::string fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) {
    hash = letter == '\r' ? hash : (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
  return fmt::format("{:016x}", hash);
}

Record record_in(const fs::path& folder) {
  Record record;
  std::ifstream file(folder / record_name);
  for (std::string print, path; file >> print && std::getline(file, path);) {
    record[std::string(trimmed(path))].insert(print);
  }
  return record;
}

std::string record_text(const Record& record) {
  std::string text;
  for (const auto& [path, prints] : record) {
    for (const std::string& print : prints) {
      text += fmt::format("{} {}\n", print, path);
    }
  }
  return text;
}

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

/// Whether the path leads through no link, and so stays in the folder.
bool is_direct(const fs::path& folder, const std::string& path) {
  const fs::path whole = folder / path;
  return fs::path(path).is_relative() && !fs::is_symlink(fs::symlink_status(whole)) &&
         fs::weakly_canonical(whole) == whole;
}

/// Empty if it is no plain file.
std::string fingerprint_at(const fs::path& path) {
  if (!fs::is_regular_file(path)) {
    return "";
  }
  return fingerprint(os::whole_file(path).value_or(""));
}

/// Changes to a folder that happen together or not at all. Signals wait until it is over.
class Transaction {
 public:
  explicit Transaction(const fs::path& folder) : folder_(folder), drafts_(folder / ".importing") {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &signals_);
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  ~Transaction() {
    std::error_code ignored;
    for (auto move = moves_.rbegin(); move != moves_.rend(); ++move) {
      fs::rename(move->second, move->first, ignored);
    }
    fs::remove_all(drafts_, ignored);
    for (auto made = folders_.rbegin(); made != folders_.rend(); ++made) {
      fs::remove(*made, ignored);  // Only if it is empty.
    }
    if (lock_ >= 0) {
      close(lock_);
    }
    pthread_sigmask(SIG_SETMASK, &signals_, nullptr);
  }

  void write(std::string_view path, std::string_view text) {
    if (steps_.empty()) {
      make_room_for_drafts();
    }
    const fs::path draft = drafts_ / std::to_string(steps_.size());
    if (const std::error_code error = os::save_file(draft, text)) {
      throw fs::filesystem_error("", folder_ / path, error);
    }
    steps_.emplace_back(draft, folder_ / path);
  }

  void remove(const std::string& path) { steps_.emplace_back(fs::path(), folder_ / path); }

  void commit() {
    for (const auto& [draft, target] : steps_) {
      make_folder(target.parent_path());
      if (fs::is_directory(target)) {
        throw fs::filesystem_error("", target, std::make_error_code(std::errc::is_a_directory));
      }
      const fs::path old = drafts_ / fmt::format("old-{}", moves_.size());
      if (!draft.empty() && ::link(target.c_str(), old.c_str()) == 0) {
        // The file is never missing, even to a kill.
        moves_.emplace_back(target, old);
        fs::rename(draft, target);
        continue;
      }
      if (is_taken(target)) {
        move(target, old);
      }
      if (!draft.empty()) {
        move(draft, target);
      }
    }
    moves_.clear();
  }

 private:
  /// Imports into one folder take turns, so any drafts there are those of one that was killed.
  void make_room_for_drafts() {
    make_folder(folder_);
    lock_ = open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock_ >= 0) {
      flock(lock_, LOCK_EX);
    }
    fs::remove_all(drafts_);
    make_folder(drafts_);
  }

  void make_folder(const fs::path& folder) {
    if (!fs::is_directory(folder)) {
      make_folder(folder.parent_path());
      fs::create_directory(folder);
      folders_.push_back(folder);
    }
  }

  void move(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
    moves_.emplace_back(from, to);
  }

  fs::path folder_;
  fs::path drafts_;
  std::vector<std::pair<fs::path, fs::path>> steps_;  // A draft, or none to remove, and its place.
  std::vector<std::pair<fs::path, fs::path>> moves_;
  std::vector<fs::path> folders_;
  sigset_t signals_{};
  int lock_ = -1;
};

Changes update_folder(const fs::path& folder, const std::vector<translate::File>& files) {
  Record before = record_in(folder);
  Record after;
  Record either = before;
  Changes changes;
  std::vector<const translate::File*> wanted;
  std::set<std::string> paths;
  for (const translate::File& file : files) {
    const std::string path = archive::confined_name(file.path);
    const std::string print = fingerprint(file.text);
    const std::string present = fingerprint_at(folder / path);
    paths.insert(path);
    if (present == print) {
      changes.unchanged.push_back(path);
    } else if (is_direct(folder, path) && (!is_taken(folder / path) || before[path].contains(present))) {
      changes.written.push_back(path);
      wanted.push_back(&file);
    } else {
      changes.kept.push_back(path);
      after[path] = before[path];
      continue;
    }
    after[path] = {print};
    either[path].insert(print);
  }

  Transaction transaction(folder);
  // Should the power fail part-way, the next import must know both the old files and the new for its own.
  transaction.write(record_name, record_text(either));
  for (const translate::File* file : wanted) {
    transaction.write(file->path, file->text);
  }
  for (const auto& [path, prints] : before) {
    if (paths.contains(path) || !is_direct(folder, path) || !is_taken(folder / path)) {
      continue;
    }
    if (path.ends_with(".army")) {
      after[path] = prints;  // A list outlives its roster.
    } else if (prints.contains(fingerprint_at(folder / path))) {
      transaction.remove(path);
      changes.removed.push_back(path);
    } else {
      changes.kept.push_back(path);
    }
  }
  transaction.write(record_name, record_text(after));
  transaction.commit();
  return changes;
}

}  // namespace

Changes save_package(const fs::path& folder, const std::vector<translate::File>& files) {
  try {
    return update_folder(fs::weakly_canonical(fs::absolute(folder)), files);
  } catch (const fs::filesystem_error& error) {
    throw Refusal(messages::not_saved, {error.path1().string(), error.code().message()});
  } catch (const archive::Error& error) {
    throw Refusal(messages::not_saved, {folder.string(), error.what()});
  }
}

}  // namespace drillbook::battlescribe
