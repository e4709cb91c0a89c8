// Tables for spreadsheets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace drillbook::report {

/// In quotes, and after an apostrophe if a spreadsheet would take it for a formula.
std::string csv_text(std::string_view text);

/// With all the digits that it takes to read the same double back.
std::string csv_number(double number);

/// Joins fields that the functions above have made, or that are empty.
std::string csv_line(const std::vector<std::string>& fields);

/// Begins a file. Without it, some spreadsheets do not take the text as UTF-8.
inline constexpr std::string_view csv_start = "\xEF\xBB\xBF";

}  // namespace drillbook::report
