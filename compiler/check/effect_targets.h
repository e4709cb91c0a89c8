// What the name in an effect aims at.
#pragma once

#include <string_view>

#include "compiler/check/context.h"

namespace drillbook::check {

/// Refuses a routine that is of a lower kind, saying what is `wanted`.
Routine& find_routine(Context& context, const ast::Name& name, Routine::Kind lowest_kind, std::string_view wanted);

/// The value, stat or part of a roll that a modifier in this rule changes.
int find_target(Context& context, const Rule& rule, const ast::Modifier& syntax);

}  // namespace drillbook::check
