#include "tools/os/draft.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "tools/os/save.h"

namespace drillbook::os {
namespace {

void require_call(bool has_succeeded) {
  if (!has_succeeded) {
    throw std::system_error(errno, std::generic_category());
  }
}

bool still_names(const std::filesystem::path& path, int file) {
  struct stat named{};
  struct stat opened{};
  return lstat(path.c_str(), &named) == 0 && fstat(file, &opened) == 0 && named.st_dev == opened.st_dev &&
         named.st_ino == opened.st_ino;
}

void remove_if_abandoned(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) {
    return;
  }
  if (flock(file, LOCK_EX | LOCK_NB) == 0 && still_names(path, file)) {
    unlink(path.c_str());
  }
  close(file);
}

/// Gives -1 if another writer has the name.
int claim_draft(const std::filesystem::path& path) {
  remove_if_abandoned(path);
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (file < 0) {
    require_call(errno == EEXIST);
    return -1;
  }
  // Until it is locked it looks abandoned. Where there are no locks, nobody removes it.
  if ((flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !still_names(path, file)) {
    close(file);
    return -1;
  }
  return file;
}

}  // namespace

Draft::Draft(const std::filesystem::path& folder) {
  for (int number = 1; file_ < 0; ++number) {
    path_ = folder / fmt::format(".drillbook-draft-{}", number);
    file_ = claim_draft(path_);
  }
}

Draft::~Draft() {
  if (still_names(path_, file_)) {
    unlink(path_.c_str());
  }
  close(file_);
}

void Draft::copy_access(const struct stat& old) const {
  // Only root may give a file away, but any member of its group may keep that.
  [[maybe_unused]] const bool is_owned_alike =
      fchown(file_, old.st_uid, old.st_gid) == 0 || fchown(file_, static_cast<uid_t>(-1), old.st_gid) == 0;
  require_call(fchmod(file_, old.st_mode & ALLPERMS) == 0);
}

void Draft::write(std::string_view text) const { require_call(write_all(file_, text) && fsync(file_) == 0); }

void Draft::replace(const std::filesystem::path& target) const {
  require_call(std::rename(path_.c_str(), target.c_str()) == 0);
}

void Draft::create(const std::filesystem::path& target) const {
  if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, target.c_str(), RENAME_NOREPLACE) != 0) {
    // NFS cannot rename on that condition, but a link there does the same.
    require_call((errno == EINVAL || errno == ENOSYS) && ::link(path_.c_str(), target.c_str()) == 0);
  }
}

}  // namespace drillbook::os
