// Decides which line ends finish a statement, so that the grammar sees only those.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/syntax/lexemes.h"

namespace drillbook::syntax {

/// The innermost bracket that is open.
enum class Inside : std::uint8_t { nothing, braces, brackets };

/// Whether the line that ends at `line_end` cannot stand as it is, because it ends in an operator or the like.
bool line_is_unfinished(Lexemes lexemes, std::size_t line_end);
/// Whether the line after `line_end` is part of the same statement.
bool line_goes_on(Lexemes lexemes, std::size_t line_end, Inside inside);

/// Drops the line ends that finish nothing, and the plus of `5+`. The brackets need not match.
std::vector<Lexeme> join_lines(Lexemes lexemes, Inside outermost);

}  // namespace drillbook::syntax
