// Splits comma-, semicolon- or tab-separated text into cells.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/syntax/ast.h"

namespace drillbook::link {

using Row = std::vector<ast::Name>;

struct Csv {
  std::vector<Row> rows;  // Of any length, and with empty ones kept.
  std::optional<Span> unclosed_quote;
};

/// A cell's text is trimmed and made plain. Its span lies within any quotes.
Csv split_csv(const Sources& sources, Span text, char delimiter);

}  // namespace drillbook::link
