// A linked ruleset as declarations made of parts, so that an amendment is seen as a change to what it amends.
#pragma once

#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace drillbook::diff {

/// A cell, a row, a field, an effect, or the whole of something that cannot be amended.
struct Part {
  std::string words;  // Compared letter for letter,
  Span code;          // and then this, without regard to comments and layout.
  Span place;
  Span anchor;  // A query reaches the part if it reaches any of this.
};

struct Declared {
  std::string kind;
  std::string name;
  Span span;
  std::vector<Part> parts;
  bool is_ordered = true;  // Whether the order of its parts means anything.
};

/// No two have the same kind and name: nameless declarations that aim at one thing are joined.
std::vector<Declared> declarations_in_parts(const link::Ruleset& ruleset, const Sources& sources);

}  // namespace drillbook::diff
