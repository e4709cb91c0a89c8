// Picks out the names that a broken declaration would have declared, so that their uses raise no further errors.
#pragma once

#include <vector>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/lexemes.h"

namespace drillbook::syntax {

/// One `ast::Broken` for the declaration, and one for each of its enum members or units. Takes unjoined lines.
std::vector<ast::Declaration> salvage(const Sources& sources, Lexemes lexemes);

}  // namespace drillbook::syntax
