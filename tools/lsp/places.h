// Files and places as the protocol spells them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "compiler/source/sources.h"

namespace drillbook::lsp {

using Path = std::filesystem::path;

/// Both count from 0, and `character` counts UTF-16 code units.
struct Point {
  std::int64_t line = 0;
  std::int64_t character = 0;
};

/// A point beyond the end of its line, or of the text, means that end.
std::uint32_t offset_of(std::string_view text, Point point);
Point point_of(const Sources& sources, std::uint32_t file, std::uint32_t offset);

std::string uri_of(const Path& path);
/// A buffer that is no file, such as `untitled:1`, gets a path at which there is none.
Path path_of(std::string_view uri);

}  // namespace drillbook::lsp
