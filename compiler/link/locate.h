// Turns the name or path of a ruleset into the path of its main file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/diagnostics.h"

namespace drillbook::link {

using Path = std::filesystem::path;

/// Whether the text can only be a path, because it has a slash or a dot.
bool looks_like_path(std::string_view text);
/// Relative to the folder of the file that mentions it.
Path path_beside(const Sources& sources, Span mention, const std::string& relative);
/// In lower case, with its dot.
std::string ending_of(const Path& path);
/// The same for all paths to one file.
Path identity_of(const Path& path);

/// `NAME.drill`, or a folder NAME with .drill files, in the first of the folders that has one.
std::optional<Path> find_named(const std::string& name, const std::vector<Path>& folders);
/// All that `find_named` would find, in alphabetical order.
std::vector<std::string> names_in(const std::vector<Path>& folders);

/// Whether the file has a `ruleset` line.
bool has_header(const Path& file);
/// The names of a folder's .drill files that have one.
std::vector<std::string> rulesets_in(const Path& folder);
/// The file in a folder that has the `ruleset` line. Any other path is given back as it is.
std::optional<Path> main_file(const Path& path, Span mention, Diagnostics& diagnostics);

}  // namespace drillbook::link
