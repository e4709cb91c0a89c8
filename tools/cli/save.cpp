#include "tools/cli/save.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <utility>

namespace drillbook::cli {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

bool write_all(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

/// A pipe or a device has nothing to spoil, and must not be replaced by a file.
std::error_code write_in_place(const std::filesystem::path& path, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (file == nullptr) {
    return last_error();
  }
  const bool written = write_all(file, text);
  return std::fclose(file) == 0 && written ? std::error_code() : last_error();
}

bool copy_access(const struct stat& old, std::FILE* file) {
  // Only root may give a file away, but any member of its group may keep that.
  [[maybe_unused]] const bool is_owned_alike = fchown(fileno(file), old.st_uid, old.st_gid) == 0 ||
                                               fchown(fileno(file), static_cast<uid_t>(-1), old.st_gid) == 0;
  return fchmod(fileno(file), old.st_mode & ALLPERMS) == 0;
}

}  // namespace

std::error_code save_file(const std::filesystem::path& path, std::string_view text) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    return write_in_place(path, text);
  }
  std::error_code error;
  const std::filesystem::path target = exists ? std::filesystem::canonical(path, error) : path;
  if (error) {
    return error;
  }
  const std::filesystem::path draft = target.parent_path() / fmt::format(".drillbook-{:08x}", std::random_device{}());
  std::FILE* file = std::fopen(draft.c_str(), "wx");
  if (file == nullptr) {
    return last_error();
  }
  const bool written = (!exists || copy_access(old, file)) && write_all(file, text) && fsync(fileno(file)) == 0;
  if (std::fclose(file) == 0 && written && std::rename(draft.c_str(), target.c_str()) == 0) {
    return {};
  }
  error = last_error();
  std::remove(draft.c_str());
  return error;
}

std::error_code create_file(const std::filesystem::path& path, std::string_view text) {
  std::FILE* claim = std::fopen(path.c_str(), "wx");
  if (claim == nullptr) {
    return last_error();
  }
  std::fclose(claim);
  const std::error_code error = save_file(path, text);
  if (error) {
    std::remove(path.c_str());
  }
  return error;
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

}  // namespace drillbook::cli
