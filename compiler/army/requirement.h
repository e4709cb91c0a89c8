// The shapes of a limit's `require` that let a message give the line, and the numbers.
#pragma once

#include "compiler/check/node.h"

namespace drillbook::army {

/// In `every(Unit).all(test)`, the node that counts the units that fail. Null for any other test.
const check::Node* failures_in(const check::Node& test);
/// The `taken <= allowed`, `>=` or `==` that the test ends in, after any `or`. Null if there is none.
const check::Node* last_comparison(const check::Node& test);

}  // namespace drillbook::army
