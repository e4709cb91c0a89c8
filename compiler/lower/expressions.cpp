#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

using Op = ast::Operator;

// Callees are lowered from within their callers, so depths add up along a chain of calls.
constexpr int deepest_lowering = 25'000;

Value evaluate_literal(Lowering& l, const Node& node) {
  if (node.type.is(Is::choice)) {
    rest_on(l, l.model.enums[node.type.id]);
  }
  if (node.id != no_id) {
    rest_on(l, l.model.measures[node.id]);
  }
  if (node.type.is(Is::ratio) || node.type.is(Is::distance)) {
    return {node.type, {node.numerator, node.denominator}};
  }
  return word_value(node.type, node.numerator);
}

/// Evaluates a node that only some runs reach.
void evaluate_into(Lowering& l, const Value& variables, const Node& node) {
  const int age = l.frame.next_age++;
  forgetting_units(l, [&] {
    assign(l, variables, evaluate(l, node));
    note_holder(l, node.type, age);
  });
}

Value evaluate_choice(Lowering& l, const Node& node) {
  const Operand condition = evaluate_word(l, node[0]);
  Value result = fresh(l, node.type);
  l.build.when(condition, [&] { evaluate_into(l, result, node[1]); }, [&] { evaluate_into(l, result, node[2]); });
  return result;
}

Value evaluate_binary(Lowering& l, const Node& node) {
  const Value left = evaluate(l, node[0]);
  if (node.op() != Op::both && node.op() != Op::either) {
    return combine(l, node.op(), left, evaluate(l, node[1]));
  }
  Value result = hold(l, left);
  l.build.when(node.op() == Op::both ? left.word() : l.build.invert(left.word()),
               [&] { evaluate_into(l, result, node[1]); });
  return result;
}

Value evaluate_extreme(Lowering& l, const Node& node) {
  const Value left = evaluate(l, node[0]);
  const Value right = evaluate(l, node[1]);
  if (node.type.is(Is::integer) || node.type.is(Is::choice)) {
    const auto op = node.op() == Op::less ? ir::Operator::minimum : ir::Operator::maximum;
    return word_value(node.type, l.build.compute(op, left.word(), right.word()));
  }
  const Operand takes_left = compare(l, node.op(), left, right);
  Value result{node.type};
  for (std::size_t i = 0; i < left.parts.size(); ++i) {
    result.parts.push_back(l.build.select(takes_left, left.parts[i], right.parts[i]));
  }
  return result;
}

/// `round_down(a / b)` is one division, with no ratio in between.
Value evaluate_round(Lowering& l, const Node& node) {
  const auto rounding = static_cast<ast::Rounding>(node.id);
  const Node& inner = node[0];
  if (rounding == ast::Rounding::nearest || !inner.is_binary(Op::divide) || inner.type.is(Is::fraction)) {
    return round(l, rounding, evaluate(l, inner));
  }
  const Value dividend = evaluate(l, inner[0]);
  const Value divisor = evaluate(l, inner[1]);
  const At at(l, inner.span);
  const auto [top, bottom] = over_one_denominator(l, dividend, divisor);
  return word_value(Is::integer,
                    rounding == ast::Rounding::up ? divide_rounding_up(l, top, bottom) : l.build.divide(top, bottom));
}

Value evaluate_index(Lowering& l, const Node& node) {
  // The position may change a var, so one is looked at only afterwards.
  const bool is_var = node[0].is(Does::local);
  Value list = is_var ? Value() : evaluate(l, node[0]);
  const Operand position = evaluate_word(l, node[1]);
  if (is_var) {
    list = peek(l, node[0]);
  }
  return item_at(l, list, checked_position(l, list, position));
}

Value evaluate_stored(Lowering& l, const Node& node) {
  rest_on(l, l.model.fields[node.id]);
  return load_field(l, node.id, node.children.empty() ? 0 : evaluate_word(l, node[0]));
}

Value evaluate_every(Lowering& l, const Node& node) {
  l.found.listed_records.insert(node.id);
  return range_list(l, node.type.item(), 0, l.build.subtract(unit_count(l, node.id), 1));
}

Value evaluate_with(Lowering& l, const Node& node) {
  const Bind named(l, node.id, evaluate(l, node[0]));
  return evaluate(l, node[1]);
}

Value evaluate_then(Lowering& l, const Node& node) {
  run(l, node[0]);
  return evaluate(l, node[1]);
}

Value evaluate_report(Lowering& l, const Node& node) {
  run(l, node);
  return {};
}

Value evaluate_native(Lowering& l, const Node& node) {
  ir::Native native{l.build.fresh(), static_cast<std::size_t>(node.id)};
  for (const Node& child : node.children) {
    const Value operand = evaluate(l, child);
    native.operands.insert(native.operands.end(), operand.parts.begin(), operand.parts.end());
  }
  Value result = word_value(Is::integer, native.to);
  l.build.emit(std::move(native));
  return result;
}

Value evaluate_local(Lowering& l, const Node& node) {
  const Binding& binding = l.frame.locals.at(node.id);
  return binding.is_mutable ? hold(l, binding.value) : binding.value;
}

Value evaluate_negation(Lowering& l, const Node& node) {
  const Value operand = evaluate(l, node[0]);
  return combine(l, Op::subtract, zero(l, node.type), operand);
}

Value evaluate_has(Lowering& l, int rule, const Value& unit) {
  const Operand has = has_rule(l, rule, unit);
  if (measures_coverage(l)) {
    probe_when(l, has, {.kind = Probe::Kind::finds, .id = rule});
  }
  return word_value(Is::truth, has);
}

Value evaluate_simple(Lowering& l, const Node& node) {
  const Value operand = evaluate(l, node[0]);
  switch (node.kind) {
    case Does::printed: return read_printed(l, node.id, operand);
    case Does::part: return part_of(l.model, operand, node.id);
    case Does::convert: return convert(l, operand, node.type);
    case Does::unwrap: return checked_payload(l, operand);
    case Does::wrap: return wrap(operand);
    case Does::has: return evaluate_has(l, node.id, operand);
    case Does::can_take: return word_value(Is::truth, can_take(l, node.id, operand));
    default: return word_value(Is::truth, l.build.invert(operand.word()));  // `not`, and the test for none.
  }
}

Value evaluate_none(Lowering& l, const Node& node) { return zero(l, node.type); }

using Evaluator = Value (*)(Lowering&, const Node&);

// Picking a function, and not calling each from one switch, keeps the frame of this deep recursion small.
Evaluator evaluator_of(Does kind) {
  switch (kind) {
    case Does::literal: return evaluate_literal;
    case Does::none: return evaluate_none;
    case Does::local: return evaluate_local;
    case Does::with: return evaluate_with;
    case Does::stored: return evaluate_stored;
    case Does::list: return make_list;
    case Does::create: return create;
    case Does::call: return evaluate_call;

    case Does::negate: return evaluate_negation;
    case Does::binary: return evaluate_binary;
    case Does::extreme: return evaluate_extreme;
    case Does::round: return evaluate_round;
    case Does::choose_if: return evaluate_choice;
    case Does::every: return evaluate_every;
    case Does::mean: return evaluate_mean;
    case Does::native: return evaluate_native;
    case Does::then: return evaluate_then;
    case Does::report: return evaluate_report;
    case Does::index: return evaluate_index;
    case Does::append:
    case Does::remove:
    case Does::draw: return change_list;
    default: break;
  }
  if (kind >= Does::size && kind <= Does::sorted_by) {
    return evaluate_list_method;
  }
  return kind >= Does::dice ? evaluate_pool : evaluate_simple;
}

}  // namespace

Value evaluate(Lowering& l, const Node& node) {
  if (++l.depth > deepest_lowering) {
    throw TooLarge{make_diagnostic(messages::program_too_deep, node.span, {std::to_string(deepest_lowering)})};
  }
  const At at(l, node.span);
  Value value = evaluator_of(node.kind)(l, node);
  --l.depth;
  return value;
}

Operand evaluate_word(Lowering& l, const Node& node) { return evaluate(l, node).word(); }

Value peek(Lowering& l, const Node& node) {
  return node.is(Does::local) ? l.frame.locals.at(node.id).value : evaluate(l, node);
}

Value checked_payload(Lowering& l, const Value& optional) {
  l.build.when(l.build.invert(optional.word()), [&] { fail(l, messages::became_none, {words_at(l, l.build.span())}); });
  return payload(optional);
}

Operand checked_position(Lowering& l, const Value& list, Operand position_from_one) {
  Builder& build = l.build;
  const Operand size = size_of(l, list);
  build.when(build.either(build.less(position_from_one, 1), build.less(size, position_from_one)), [&] {
    fail(l, messages::no_such_item, {word_value(Is::integer, position_from_one), word_value(Is::integer, size)});
  });
  return build.subtract(position_from_one, 1);
}

}  // namespace drillbook::lower
