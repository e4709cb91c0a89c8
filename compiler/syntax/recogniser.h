// Runs the generated parser over one declaration or expression.
#pragma once

#include <DrillbookParser.h>

#include <set>
#include <vector>

#include "compiler/syntax/lexemes.h"
#include "compiler/syntax/parser_lock.h"

namespace drillbook::syntax {

/// Names the rules and the nodes of the parse tree, as in `Tree::BlockContext`.
using Tree = DrillbookParser;

/// Thrown where the grammar can go no further.
struct DeadEnd {
  std::size_t at = 0;
  std::set<Kind> required;         // What had to come next, once every optional part was passed over.
  std::set<Kind> possible;         // Those, and what the optional parts begin with.
  std::vector<std::size_t> rules;  // That were being read, innermost first.
};

/// Owns the parse trees that its parser makes. In their tokens, the stop index is the end of the span.
class Recogniser {
 public:
  explicit Recogniser(Lexemes lexemes);

  Tree& parser() { return parser_; }

 private:
  ParserLock lock_ = lock_parsers();
  antlr4::ListTokenSource source_;
  antlr4::CommonTokenStream stream_;
  Tree parser_;
};

}  // namespace drillbook::syntax
