// Reads a user's file, however their editor or spreadsheet saved it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/source/diagnostics.h"

namespace drillbook {

inline constexpr std::size_t largest_file_bytes = std::size_t{16} << 20;

/// From UTF-8, UTF-16 or Windows-1252 to UTF-8 with no byte order mark and "\n" for every line end.
/// Nothing if the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes);

/// Adds the file to `sources` under its path. Problems are reported at `mention`, the place that asked for the file.
std::optional<Span> read_file(const std::filesystem::path& path, Span mention, Sources& sources,
                              Diagnostics& diagnostics);

/// What `read_file` would decode. Nothing if it would refuse the file.
std::optional<std::string> bytes_of_file(const std::filesystem::path& path);

/// While it lives, it notes each file that this thread asks `read_file` for, found or not.
class ReadLog {
 public:
  ReadLog();
  ~ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;

  std::map<std::filesystem::path, std::optional<std::string>> files;  // With the bytes that were first read.

 private:
  ReadLog* outer_;
};

}  // namespace drillbook
