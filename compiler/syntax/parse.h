// The syntax phase: from text to trees, and what other phases ask about names and numbers as they are written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// A bracketed list of arguments, as in a `rules` cell. Nothing after an error.
std::optional<std::vector<ast::Argument>> parse_arguments(const Sources& sources, Span text, Diagnostics& diagnostics);

/// Whether the text could stand as a name: one word, and not a reserved one.
bool is_name(std::string_view text);

/// The name that printed words stand for: "First Fire" gives `first_fire`.
std::string name_from_words(std::string_view words);

/// The text with one way of spacing and separating, and no comments. Two that are equal mean the same.
std::string canonical_text(const Sources& sources, Span text);

}  // namespace drillbook
