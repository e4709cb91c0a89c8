// How far in each line belongs.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler/syntax/lexemes.h"

namespace drillbook::format {

struct Indent {
  std::size_t first = 0;     // Which lexeme begins the line.
  std::size_t spaces = 0;    // Before it.
  std::size_t comments = 0;  // Before the comments just above it.
};

/// For each line that has a lexeme. The brackets must match.
std::vector<Indent> indents_of(syntax::Lexemes lexemes);

}  // namespace drillbook::format
