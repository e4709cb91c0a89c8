// Whole files, written safely and read as they are.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace drillbook::os {

/// Writes under another name and then renames, so that a failure leaves neither half a file nor a spoilt old one.
/// An old file keeps its permissions, and a symbolic link to it stays a link.
std::error_code save_file(const std::filesystem::path& path, std::string_view text);

/// The same, but fails with `file_exists` if anything has that name.
std::error_code create_file(const std::filesystem::path& path, std::string_view text);

/// A full disk, a spent quota or a cap on the size of files.
bool is_lack_of_room(std::error_code error);

/// To an open file, pipe or terminal. Leaves the reason for a failure in `errno`.
bool write_all(int stream, std::string_view text);

/// Nothing if it cannot be read, and `errno` then says why.
std::optional<std::string> whole_file(const std::filesystem::path& path);

}  // namespace drillbook::os
