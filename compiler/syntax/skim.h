// Finds the declarations of a file without parsing them, so that only some need be parsed.
#pragma once

#include <string_view>
#include <vector>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/ast.h"

namespace drillbook {

/// A declaration, with the `assume` lines above it. The views are of the file's text.
struct Skimmed {
  Span span;
  std::string_view keyword;  // Empty if the stretch may be more than one declaration, or less.
  std::string_view name;
  std::string_view title;  // As written between its quotes.
  std::string_view rest;   // From after the title, without spaces at either end.
  bool is_assumed = false;
};

/// The stretches cover the file. One starts at each line that has a declaring word in its first column.
std::vector<Skimmed> skim(const Sources& sources, Span file);

/// Takes a word of plain letters off the front, with the spaces after it.
std::string_view take_word(std::string_view& text);

/// As `parse_file`, for a file that held only these parts, each starting a line.
ast::File parse_parts(const Sources& sources, const std::vector<Span>& parts, Diagnostics& diagnostics);

}  // namespace drillbook
