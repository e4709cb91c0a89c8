// Knows what a spreadsheet makes of a cell such as `1-6` or `2/1`.
#pragma once

#include <string_view>

namespace drillbook::check {

/// Such as `06-Jan`, `Jan 6`, `1/6/26` or `2026-01-06`.
bool looks_like_date(std::string_view text);

}  // namespace drillbook::check
