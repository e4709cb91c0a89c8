// Values that must be known while checking: measures, faces of dice and keys of tables.
#pragma once

#include <gmpxx.h>

#include "compiler/check/scope.h"

#include <map>
#include <string>

namespace drillbook::check {

/// Refuses all but literals and plain arithmetic on them.
mpq_class constant_of(const Context& context, const Node& node);
std::int64_t fixed_integer(Context& context, const ast::Expr& expression);
/// Refuses a number that does not fit.
Node constant_node(const Type& type, const mpq_class& number, Span span);
Node check_number(Context& context, const ast::Number& number, Span span);
/// Their lengths, by name.
const std::map<std::string, std::int64_t>& built_in_measures();

/// The length of one centimetre, inch or declared measure.
Node measure_length(Context& context, const ast::Name& measure);

}  // namespace drillbook::check
