// Remembers which optional values have been tested against none.
//
// A fact is a spelling of a path, such as a field of a local. An assignment drops the facts that it touches. A change
// that the checker cannot see, made by a procedure or on a later pass of a loop, is caught when the value is read.
#pragma once

#include "compiler/check/scope.h"

namespace drillbook::check {

/// Learns what follows from a condition's coming out as `outcome`.
void assume(Scope& scope, const Node& condition, bool outcome);
void note_assignment(Scope& scope, const Node& place, bool is_present);
/// Keeps only the facts that the other path knows too.
void join_facts(Scope& scope, const std::vector<std::string>& other);

/// The value without its `?`, if it is known to be present.
Node narrowed(const Scope& scope, Node node);
/// Undoes `narrowed`.
Node widened(Node node);

}  // namespace drillbook::check
