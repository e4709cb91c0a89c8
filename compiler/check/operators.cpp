#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/check/narrowing.h"

namespace drillbook::check {
namespace {

using Op = ast::Operator;

std::string verb_of(Op op) {
  switch (op) {
    case Op::add: return "add";
    case Op::subtract: return "subtract";
    case Op::multiply: return "multiply";
    case Op::divide: return "divide";
    case Op::modulo: return "use mod on";
    case Op::range: return "make a range from";
    default: return "compare";
  }
}

std::optional<Type> sum_type(Op op, const Type& left, const Type& right) {
  if (left.is(Is::choice)) {
    if (right.is(Is::integer)) {
      return left;
    }
    return op == Op::subtract && left == right ? std::optional<Type>(Is::integer) : std::nullopt;
  }
  const auto common = common_type(left, right);
  const bool fits =
      common && (common->is_number() || common->is(Is::distance) || (op == Op::add && common->is(Is::list)));
  return fits ? common : std::nullopt;
}

std::optional<Type> product_type(Op op, const Type& left, const Type& right) {
  if (left.is_number() && right.is_number()) {
    return common_type(*common_type(left, right), op == Op::divide ? Is::ratio : Is::integer);
  }
  if (left.is(Is::distance) && right.is(Is::distance)) {
    return op == Op::divide ? std::optional<Type>(Is::ratio) : std::nullopt;
  }
  const bool scales = (left.is(Is::distance) && right.is_number()) ||
                      (op == Op::multiply && left.is_number() && right.is(Is::distance));
  return scales ? std::optional<Type>(Is::distance) : std::nullopt;
}

std::optional<Type> result_type(Op op, const Type& left, const Type& right) {
  const auto common = common_type(left, right);
  const auto if_fits = [&](bool fits, const Type& type) { return fits ? std::optional(type) : std::nullopt; };
  switch (op) {
    case Op::add:
    case Op::subtract: return sum_type(op, left, right);
    case Op::multiply:
    case Op::divide: return product_type(op, left, right);
    case Op::modulo: return if_fits(common && common->is(Is::integer), Is::integer);
    case Op::range: return if_fits(left == right && (left.is(Is::integer) || left.is(Is::choice)), list_of(left));
    case Op::both:
    case Op::either:
    case Op::equal:
    case Op::not_equal: return if_fits(common.has_value(), Is::truth);
    default: return if_fits(common && common->is_ordered(), Is::truth);
  }
}

[[noreturn]] void refuse_operands(const Scope& scope, Op op, const Node& left, const Node& right, Span span) {
  if (result_type(op, left.type.present(), right.type.present())) {
    const Node& optional = left.type.is(Is::optional) ? left : right;
    refuse_type(scope, optional, "a number", optional.type.present());
  }
  const bool is_scaling = op == Op::multiply || op == Op::divide || op == Op::modulo;
  if (!is_scaling && left.type.is(Is::distance) != right.type.is(Is::distance)) {
    const Node& plain = left.type.is(Is::distance) ? right : left;
    if (plain.type.is_number()) {
      refuse_type(scope, plain, "a distance", Is::distance);
    }
  }
  const Model& model = scope.model;
  refuse(messages::cannot_combine, span,
         {verb_of(op), scope.context.quote(left.span), model.describe(left.type), scope.context.quote(right.span),
          model.describe(right.type)});
}

ast::Name name_in(const Scope& scope, const ast::Expr& expression, const std::string& wanted) {
  if (const auto* reference = std::get_if<ast::Reference>(&expression->node)) {
    return {reference->name, expression->span};
  }
  if (const auto* member = std::get_if<ast::Member>(&expression->node)) {
    return {name_in(scope, member->object, wanted).text + "." + member->name.text, expression->span};
  }
  refuse(messages::needs_a_name, expression->span, {scope.context.quote(expression->span), wanted});
}

Node field_equals(Scope& scope, const Node& unit, int field, Node value, Span span) {
  return combine(scope, Op::equal, read_field(scope, field, unit, span), std::move(value), span);
}

/// True if the test holds for any of the ids.
Node any_of(Scope& scope, Node unit, const std::vector<int>& ids, Span span,
            const std::function<Node(const Node&, int)>& test) {
  return with_value(scope, std::move(unit), [&](const Node& once) {
    Node any = literal(Is::truth, span, 0);
    for (const int id : ids) {
      any = combine(scope, Op::either, std::move(any), test(once, id), span);
    }
    return any;
  });
}

Node check_in(Scope& scope, const ast::Binary& binary, Span span) {
  if (const Symbol* army = find_declared(scope, binary.right); army != nullptr && army->kind == Names::army) {
    const Node unit = check_as_unit(scope, binary.left);
    return field_equals(scope, unit, scope.model.records[unit.type.id].army_field,
                        scope.context.text(scope.model.armies[army->id].name, span), span);
  }
  const bool is_bare = std::holds_alternative<ast::Reference>(binary.left->node) &&
                       scope.context.enum_members.contains(std::get<ast::Reference>(binary.left->node).name);
  std::optional<Node> item = is_bare ? std::nullopt : std::optional(check_value(scope, binary.left));
  Node list = check_value(scope, binary.right, item ? list_of(item->type) : Type());
  if (!list.type.is(Is::list)) {
    refuse_type(scope, list, "a list or an army", list.type.present());
  }
  return with_value(
      scope, item ? std::move(*item) : check_value(scope, binary.left, list.type.item()), [&](const Node& once) {
        if (list.is_binary(Op::range) && once.type == list.type.item()) {
          return combine(scope, Op::both, combine(scope, Op::greater_equal, once, list[0], span),
                         combine(scope, Op::less_equal, once, list[1], span), span);
        }
        const int each = scope.context.add_local({"", list.span}, list.type.item());
        Node test = combine(scope, Op::equal, once, scope.read_local(each, list.span), span);
        Node matches = with_id(each, make_node(Does::count, Is::integer, span, std::move(list), std::move(test)));
        return combine(scope, Op::greater, std::move(matches), literal(Is::integer, span, 0), span);
      });
}

Node check_logic(Scope& scope, const ast::Binary& binary, Span span) {
  Node left = check_as(scope, binary.left, Is::truth);
  const Restore facts(scope.facts);
  assume(scope, left, binary.op == Op::both);
  Node right = check_as(scope, binary.right, Is::truth);
  return combine(scope, binary.op, std::move(left), std::move(right), span);
}

Node compare_with_none(Op op, Node value, Span span) {
  value = widened(std::move(value));
  if (!value.type.is(Is::optional)) {
    const Type type = optional_of(value.type);
    value = make_node(Does::convert, type, span, std::move(value));
  }
  Node is_none = make_node(Does::is_none, Is::truth, span, std::move(value));
  return op == Op::equal ? std::move(is_none) : invert(std::move(is_none));
}

}  // namespace

Node check_binary(Scope& scope, const ast::Binary& binary, Span span, const Type& hint) {
  switch (binary.op) {
    case Op::both:
    case Op::either: return check_logic(scope, binary, span);
    case Op::in: return check_in(scope, binary, span);
    case Op::has:
      return test_for_rule(scope, check_as_unit(scope, binary.left), name_in(scope, binary.right, "a rule"), span);
    case Op::is:
      return test_for_row(scope, check_as_unit(scope, binary.left), name_in(scope, binary.right, "a unit"), span);
    default: break;
  }
  const bool is_comparison = binary.op <= Op::greater_equal;
  const auto* bare = std::get_if<ast::Reference>(&binary.left->node);
  if (is_comparison && bare != nullptr && scope.context.enum_members.contains(bare->name) &&
      scope.find_local(bare->name) == no_id &&
      (scope.context.enum_members.at(bare->name).size() > 1 ||
       !std::holds_alternative<ast::Reference>(binary.right->node))) {
    // In `poor == unit.quality` only the right side can tell which enum is meant.
    Node right = check_value(scope, binary.right);
    Node left = check_value(scope, binary.left, right.type);
    return combine(scope, binary.op, std::move(left), std::move(right), span);
  }
  const Type hoped = binary.op == Op::range && hint.is(Is::list) ? hint.item() : hint;
  Node left = check_value(scope, binary.left, is_comparison ? Type() : hoped);
  const bool steps = binary.op == Op::add && left.type.is(Is::choice);
  Node right = check_value(scope, binary.right, steps ? Type() : left.type);
  return combine(scope, binary.op, std::move(left), std::move(right), span);
}

Node combine(Scope& scope, Op op, Node left, Node right, Span span) {
  if ((op == Op::equal || op == Op::not_equal) && (left.is(Does::none) || right.is(Does::none))) {
    return compare_with_none(op, left.is(Does::none) ? std::move(right) : std::move(left), span);
  }
  const auto type = result_type(op, left.type, right.type);
  if (!type) {
    refuse_operands(scope, op, left, right, span);
  }
  return with_id(op, make_node(Does::binary, *type, span, std::move(left), std::move(right)));
}

Node invert(Node truth) {
  const Span span = truth.span;
  return make_node(Does::invert, Is::truth, span, std::move(truth));
}

Node test_for_rule(Scope& scope, Node unit, const ast::Name& rule_or_category, Span span) {
  const Model& model = scope.model;
  const auto has = [&](Node carrier, int rule) {
    scope.use(model.rules[rule].vertex, span);
    return with_id(rule, make_node(Does::has, Is::truth, span, std::move(carrier)));
  };
  if (scope.context.was_removed(rule_or_category.text)) {
    return any_of(scope, std::move(unit), {}, span, has);
  }
  const Symbol* symbol = scope.context.find(rule_or_category.text);
  if (symbol == nullptr || symbol->kind != Names::category) {
    const int rule = resolve_rule_for(scope.context, rule_or_category, unit.type.id);
    return has(std::move(unit), rule);
  }
  std::vector<int> members;
  for (std::size_t rule = 0; rule < model.rules.size(); ++rule) {
    if (model.rules[rule].category == symbol->id) {
      members.push_back(static_cast<int>(rule));
    }
  }
  const Type carrier = model.type_of(model.categories[symbol->id].record);
  return any_of(scope, coerce(scope, std::move(unit), carrier), members, span, has);
}

Node test_for_row(Scope& scope, Node unit, const ast::Name& row, Span span) {
  const Model& model = scope.model;
  std::vector<int> rows;
  // An id alone means that unit of any army. A full name needs no search.
  const bool is_id = row.text.find('.') == std::string::npos;
  for (std::size_t each = 0; is_id && each < model.units.size(); ++each) {
    if (model.units[each].id == row.text) {
      rows.push_back(static_cast<int>(each));
    }
  }
  if (rows.empty()) {
    rows.push_back(scope.context.resolve(row, Names::unit));
  }
  const int field = model.records[unit.type.id].row_field;
  return any_of(scope, std::move(unit), rows, span, [&](const Node& once, int id) {
    return field_equals(scope, once, field, literal(Is::integer, span, id), span);
  });
}

}  // namespace drillbook::check
