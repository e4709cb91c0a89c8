// A package's files, held in memory. They are the same whether they came from a folder, a zip or git.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/archive/zip.h"

namespace drillbook::packages {

using Path = std::filesystem::path;
using Files = std::vector<archive::Member>;

/// Hidden files, and what a Mac adds to a zip, are no part of a package.
bool is_litter(const Path& relative);

/// In order of name, and without litter, or zips and lock files at the top. Throws archive::Error at a bad name.
Files tidied(Files files);

/// A folder, or a lone file. Throws archive::Error at a link, a limit or a failure to read.
Files files_at(const Path& path);
/// The zip may wrap them in one folder. Throws archive::Error.
Files files_in_zip(const Path& path);

/// "sha256:" and the hash of what `sha256sum` would print for the files.
std::string hash_of(const Files& files);
/// Empty if there are no files that a package could have.
std::string hash_at(const Path& path);

/// Into a new folder. Throws std::system_error.
void write_files(const Files& files, const Path& folder);

}  // namespace drillbook::packages
