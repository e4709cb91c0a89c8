// The insides of quoted text and of table rows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/ast.h"

namespace drillbook::syntax {

/// The view between the quotes, whether plain or curly.
std::string_view between_quotes(std::string_view quoted);
/// `\"` and `\\` become one letter. Any other backslash is itself.
std::string unescape(std::string_view text);

/// Empty for a row that only draws a line, such as `|---|---|`.
std::vector<ast::Name> split_row(const Sources& sources, Span row);

}  // namespace drillbook::syntax
