// Puts a syntax error into words, and guesses at the slip behind it.
#pragma once

#include <optional>

#include "compiler/syntax/recogniser.h"

namespace drillbook::syntax {

/// The first lexeme that is wrong wherever it stands. Takes lines that have not been joined.
std::optional<Diagnostic> explain_bad_lexeme(const Sources& sources, Lexemes lexemes);

/// `lexemes` is what the parser was given, and is not empty.
Diagnostic explain_dead_end(const Sources& sources, Lexemes lexemes, const DeadEnd& end);

}  // namespace drillbook::syntax
