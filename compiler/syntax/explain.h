// Puts a syntax error into words, and guesses at the slip behind it.
#pragma once

#include <optional>

#include "compiler/syntax/scene.h"

namespace drillbook::syntax {

/// The first lexeme that is wrong wherever it stands. Takes lines that have not been joined.
std::optional<Diagnostic> explain_bad_lexeme(const Sources& sources, Lexemes lexemes);

/// Of `1,000` or `1,5`, if the lexeme at `comma` stands so.
std::optional<Diagnostic> explain_comma_in_number(Lexemes lexemes, std::size_t comma);

/// Of a number whose tail is no measure but another notation, as in `1e3` or `4d6kh3`.
std::optional<Diagnostic> explain_notation(std::string_view number, Span span);

/// The slip behind a dead end, if it is a well-known turn of phrase.
std::optional<Diagnostic> explain_phrase(const Scene& scene);

/// `lexemes` is what the parser was given, and is not empty.
Diagnostic explain_dead_end(const Sources& sources, Lexemes lexemes, const DeadEnd& end);

}  // namespace drillbook::syntax
