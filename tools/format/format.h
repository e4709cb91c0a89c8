// Lays a file out in the one usual way. Only spaces and the ruled lines of tables ever change.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/source/diagnostics.h"

namespace drillbook::format {

/// Nothing after reporting that the file does not parse, or that its meaning would change.
std::optional<std::string> format_file(const Sources& sources, Span file, Diagnostics& diagnostics);

/// The same for text that is in no file, whose line ends and byte order mark are kept. Nothing is reported.
std::optional<std::string> format_text(std::string_view text);

}  // namespace drillbook::format
