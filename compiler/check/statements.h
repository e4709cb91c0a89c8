// Checks blocks of statements, and the places that they change.
#pragma once

#include "compiler/check/scope.h"

namespace drillbook::check {

Node check_block(Scope& scope, const ast::Block& block, Span span);
/// Whether every way through the statement ends in `return` or `break`.
bool always_leaves(const Node& statement);

/// The same expression as something that can be changed.
Node check_place(Scope& scope, Node value);
Node check_assignment(Scope& scope, const ast::Assign& assignment, Span span);

/// `var x = 3d6` holds a number, so that `x += 1` works, unless x is later used as a pool. If the value is such a
/// var, this has its block checked again with the dice kept; otherwise it returns.
void ask_to_keep_dice(const Scope& scope, const Node& value);

}  // namespace drillbook::check
