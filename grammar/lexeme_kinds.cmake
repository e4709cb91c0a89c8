# Writes the lexer's token numbers, from the file TOKENS, as the header HEADER, which needs nothing of ANTLR.
cmake_minimum_required(VERSION 3.22)

file(STRINGS ${TOKENS} kinds REGEX "^[A-Z_]+=[0-9]+$")
list(JOIN kinds ",\n    " kinds)
file(WRITE ${HEADER} "// Generated from grammar/DrillbookLexer.g4.
#pragma once

namespace drillbook {

struct LexemeKinds {
  enum {
    ${kinds}
  };
};

}  // namespace drillbook
")
