// Checks what rules do.
#pragma once

#include "compiler/check/scope.h"

namespace drillbook::check {

/// Checks one modifier, trigger, reroll or grant of a rule, and files it with what it aims at. If `needs_field` is
/// given, the effect is in force only while that field is true.
void check_effect(Context& context, int rule, const ast::Effect& effect, int needs_field = no_id);

}  // namespace drillbook::check
