#pragma once

#include <optional>
#include <string_view>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/ast.h"

namespace drillbook {

/// A declaration with bad syntax is reported and becomes `ast::Broken`; the rest of the file is still read.
ast::File parse_file(const Sources& sources, Span file, Diagnostics& diagnostics);

/// One expression: a query, or part of a cell. Null after an error.
ast::Expr parse_expression(const Sources& sources, Span text, Diagnostics& diagnostics);

/// A number as an expression would spell it (`3`, `1.5`, `28%`, `40cm`), without sign. Nothing if the text is not
/// one, or is too large.
std::optional<ast::Number> parse_number(std::string_view text);

}  // namespace drillbook
