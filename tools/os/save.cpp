#include "tools/os/save.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <utility>

#include "tools/os/draft.h"

namespace drillbook::os {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// A pipe or a device has nothing to spoil, and must not be replaced by a file.
std::error_code write_in_place(const std::filesystem::path& path, std::string_view text) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) {
    return last_error();
  }
  const std::error_code error = write_all(file, text) ? std::error_code() : last_error();
  close(file);
  return error;
}

}  // namespace

std::error_code save_file(const std::filesystem::path& path, std::string_view text) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    return write_in_place(path, text);
  }
  try {
    const std::filesystem::path target = exists ? std::filesystem::canonical(path) : path;
    const Draft draft(target.parent_path());
    if (exists) {
      draft.copy_access(old);
    }
    draft.write(text);
    draft.replace(target);
    return {};
  } catch (const std::system_error& error) {
    return error.code();
  }
}

std::error_code create_file(const std::filesystem::path& path, std::string_view text) {
  try {
    const Draft draft(path.parent_path());
    draft.write(text);
    draft.create(path);
    return {};
  } catch (const std::system_error& error) {
    return error.code();
  }
}

bool is_lack_of_room(std::error_code error) {
  return error == std::errc::no_space_on_device || error == std::errc::file_too_large ||
         error == std::error_condition(EDQUOT, std::generic_category());
}

bool write_all(int stream, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(stream, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd writable{stream, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::optional<std::string> whole_file(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  for (std::string piece(std::size_t{1} << 16, '\0'); stream;) {
    stream.read(piece.data(), std::ssize(piece));
    bytes.append(piece, 0, static_cast<std::size_t>(stream.gcount()));
  }
  return stream.eof() ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace drillbook::os
