// A ruleset of any size with a real one's mix: copies of it side by side, each with names of its own.
#pragma once

#include <filesystem>

namespace drillbook::bench {

/// Copies the files that `main_file` imports, the library's too. In copy 2, a declared `name` becomes `name_2`.
/// Gives the main file of them all, in `folder`.
std::filesystem::path write_renamed_copies(const std::filesystem::path& main_file, int copies,
                                           const std::filesystem::path& folder);

}  // namespace drillbook::bench
