// What can go wrong in comparing two versions.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::diff::messages {

inline constexpr Message revision_unreadable{"revision-unreadable", "`{0}` cannot be read from git: {1}",
                                             "Write a revision and a path, such as HEAD~1:rules/my_game."};
inline constexpr Message revision_too_large{
    "revision-too-large", "the rules and tables of `{0}` pass the limit of 512 MB or 10,000 files",
    "Check that revision out into a folder, and compare the folder.", Severity::limit};

}  // namespace drillbook::diff::messages
