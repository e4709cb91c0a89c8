// Finds where each declaration ends, even when its brackets do not match.
#pragma once

#include <optional>

#include "compiler/syntax/lexemes.h"

namespace drillbook::syntax {

struct Extent {
  std::size_t size = 0;             // In lexemes, up to the line end that follows.
  std::optional<Diagnostic> fault;  // The first bracket that does not match.
};

/// Of the declaration with which `rest` begins.
Extent declaration_extent(Lexemes rest);

/// The first bracket that does not match in text that stands alone, such as a query.
std::optional<Diagnostic> unmatched_bracket(Lexemes lexemes);

/// Stretches a broken declaration of `size` lexemes over the lines below that look like its remains.
std::size_t with_remains(Lexemes rest, std::size_t size);

}  // namespace drillbook::syntax
