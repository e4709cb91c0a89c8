// Refuses text whose tree would be too deep for the parser and the phases after it, all of which recurse.
#pragma once

#include "compiler/syntax/lexemes.h"

namespace drillbook::syntax {

inline constexpr std::size_t deepest_nesting = 200;
/// Chains within chains count together, since it is their sum that makes a tree deep.
inline constexpr std::size_t longest_chain = 10'000;
/// The parser takes about half a kilobyte for each lexeme.
inline constexpr std::size_t longest_declaration = 2'000'000;

/// Takes joined lines whose brackets match. Throws a Mistake.
void check_depth(Lexemes lexemes);

}  // namespace drillbook::syntax
