// What can go wrong in reading a file.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::messages {

inline constexpr Message file_missing{"file-missing", "there is no file `{0}`",
                                      "A path in a ruleset starts from the folder of the file that holds it."};
inline constexpr Message file_unreadable{"file-unreadable", "`{0}` cannot be read: {1}"};
inline constexpr Message file_too_large{"file-too-large", "`{0}` is larger than the limit of 16 MB",
                                        "Split it into several files.", Severity::limit};
inline constexpr Message file_not_text{"file-not-text", "`{0}` is not a text file",
                                       "Save it from your editor as plain text."};
inline constexpr Message file_is_workbook{
    "file-is-workbook", "`{0}` is a spreadsheet's own file, which Drillbook cannot read",
    "In the spreadsheet, choose Save As and then CSV, and name that file instead."};
inline constexpr Message look_alike_letter{
    "look-alike-letter", "the {0}",
    "Type the word again in one alphabet, or it will not match one that looks the same.", Severity::warning};
inline constexpr Message language_too_new{
    "language-too-new", "this file is written in language {0}, and this release of Drillbook reads up to language {1}",
    "Install a newer Drillbook."};
inline constexpr Message language_unclear{"language-unclear", "there is no language {0}",
                                          "The version of the language is a whole number: write `language {1}`."};
inline constexpr Message language_misplaced{"language-misplaced", "the `language` line must be the first in its file",
                                            "Move it to the top. Only comments may stand above it."};

}  // namespace drillbook::messages
