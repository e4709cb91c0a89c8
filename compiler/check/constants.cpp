#include "compiler/check/constants.h"

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {

const std::map<std::string, std::int64_t>& built_in_measures() {
  static const std::map<std::string, std::int64_t> lengths{
      {"mm", centimetre / 10}, {"cm", centimetre}, {"in", centimetre * 254 / 100}};
  return lengths;
}

mpq_class constant_of(const Context& context, const Node& node) {
  if (node.is(Does::literal)) {
    return {mpz_class(node.numerator), mpz_class(node.denominator)};
  }
  if (node.is(Does::convert) || node.is(Does::negate)) {
    return constant_of(context, node[0]) * (node.is(Does::negate) ? -1 : 1);
  }
  if (node.is(Does::binary) && (node.type.is_number() || node.type.is(Is::distance))) {
    const mpq_class left = constant_of(context, node[0]);
    const mpq_class right = constant_of(context, node[1]);
    if (node.op() == ast::Operator::add || node.op() == ast::Operator::subtract) {
      return left + (node.op() == ast::Operator::add ? right : -right);
    }
    if (node.op() == ast::Operator::multiply) {
      return left * right;
    }
    if (node.op() == ast::Operator::divide && right != 0) {
      return left / right;
    }
  }
  refuse(messages::not_fixed, node.span, {context.quote(node.span)});
}

std::int64_t fixed_integer(Context& context, const ast::Expr& expression) {
  Scope scope(context, context.dependencies.add("", expression->span), "a fixed number");
  const mpq_class number = constant_of(context, check_as(scope, expression, Is::integer));
  return constant_node(Is::integer, number, expression->span).numerator;
}

Node constant_node(const Type& type, const mpq_class& number, Span span) {
  if (!number.get_num().fits_slong_p() || !number.get_den().fits_slong_p()) {
    refuse(messages::constant_too_large, span);
  }
  return literal(type, span, number.get_num().get_si(), number.get_den().get_si());
}

Node check_number(Context& context, const ast::Number& number, Span span) {
  Node plain = literal(number.is_ratio ? Is::ratio : Is::integer, span, number.numerator, number.denominator);
  if (number.measure.empty()) {
    return plain;
  }
  const Node length = measure_length(context, {number.measure, span});
  ++context.measure_uses[number.measure];
  return with_id(length.id,
                 constant_node(Is::distance, constant_of(context, plain) * constant_of(context, length), span));
}

Node measure_length(Context& context, const ast::Name& measure) {
  if (const Symbol* symbol = context.find(measure.text); symbol != nullptr && symbol->kind == Names::measure) {
    context.finish(context.pending_measures.at(symbol->id));
    return with_id(symbol->id, context.model.measures[symbol->id].length);
  }
  if (const auto found = built_in_measures().find(measure.text); found != built_in_measures().end()) {
    return literal(Is::distance, measure.span, found->second);
  }
  std::vector<std::string> known = context.names_of({Names::measure});
  for (const auto& [name, length] : built_in_measures()) {
    known.push_back(name);
  }
  refuse(make_diagnostic(messages::unknown_measure, measure.span, {measure.text, listed(known)})
             .suggest(measure.text, known));
}

}  // namespace drillbook::check
