// The line `language 1`, with which rules, lists and scenarios may begin.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/source/diagnostics.h"

namespace drillbook {

/// Goes up with each release that adds to the language or the standard library. See docs/compatibility.md.
inline constexpr int language_version = 1;

/// The version as written, if this line states one. The result is a view into `line`.
std::optional<std::string_view> language_stated_by(std::string_view line);

/// The file without its `language` line and the comments above that. All of it, if it has no such line.
Span below_language_line(const Sources& sources, Span file);

/// False, with the reason reported, if the file states a version that this release cannot read.
bool is_known_language(const Sources& sources, Span file, Diagnostics& diagnostics);

}  // namespace drillbook
