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

}  // namespace drillbook::messages
