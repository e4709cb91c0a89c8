#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/check/narrowing.h"
#include "compiler/check/statements.h"

namespace drillbook::check {
namespace {

using Op = ast::Operator;

Node size_of(Node list, Span span) { return make_node(Does::size, Is::integer, span, std::move(list)); }

void require_ordered(const Scope& scope, const Node& node, const Type& key, const MethodCall& call) {
  if (!key.is_ordered() && !key.is(Is::truth) && !key.is(Is::unknown)) {
    refuse(messages::wrong_items, node.span,
           {call.name.text, "numbers, distances or enums", scope.model.describe(key)});
  }
}

/// `.count`, `.where`, `.any` and `.all`.
Node check_filter(Scope& scope, Node list, const MethodCall& call) {
  const std::string& name = call.name.text;
  const Type type = list.type;
  const auto finish = [&](Node items, int each, Node test) {
    if (name == "where") {
      return with_id(each, make_node(Does::where, type, call.span, std::move(items), std::move(test)));
    }
    Node count = with_id(each, make_node(Does::count, Is::integer, call.span, std::move(items),
                                         name == "all" ? invert(std::move(test)) : std::move(test)));
    if (name == "count") {
      return count;
    }
    return combine(scope, name == "all" ? Op::equal : Op::greater, std::move(count), literal(Is::integer, call.span, 0),
                   call.span);
  };
  const auto* test = call.arguments.size() == 1 ? std::get_if<ast::Test>(&call.arguments[0].value->node) : nullptr;
  if (test == nullptr) {
    auto [each, condition] = check_per_item(scope, call, type.item(), Is::truth);
    return finish(std::move(list), each, std::move(condition));
  }
  return with_value(scope, std::move(list), [&](const Node& items) {
    return with_value(scope, check_value(scope, test->right, type.item()), [&](const Node& right) {
      const int each = scope.context.add_local({"", items.span}, type.item());
      return finish(items, each, combine(scope, test->op, scope.read_local(each, items.span), right, call.span));
    });
  });
}

Node check_map(Scope& scope, Node list, const MethodCall& call) {
  auto [each, value] = check_per_item(scope, call, list.type.item(), {});
  const Type type = list_of(value.type);
  return with_id(each, make_node(Does::map, type, call.span, std::move(list), std::move(value)));
}

Node check_sort(Scope& scope, Node list, const MethodCall& call) {
  const Type type = list.type;
  const auto by_itself = [&] {
    call.take();
    const int each = scope.context.add_local({"", list.span}, type.item());
    return std::pair(each, scope.read_local(each, list.span));
  };
  auto [each, key] = call.name.text == "sorted" ? by_itself() : check_per_item(scope, call, type.item(), {});
  require_ordered(scope, key, key.type, call);
  return with_id(each, make_node(Does::sorted_by, type, call.span, std::move(list), std::move(key)));
}

Node check_size(Scope& /*scope*/, Node list, const MethodCall& call) {
  call.take();
  return size_of(std::move(list), call.span);
}

Node check_sum(Scope& scope, Node list, const MethodCall& call) {
  call.take();
  const Type item = list.type.item().is(Is::unknown) ? Is::integer : list.type.item();
  if (!item.is_number() && !item.is(Is::distance)) {
    refuse(messages::wrong_items, list.span, {"sum", "numbers or distances", scope.model.describe(item)});
  }
  return make_node(Does::sum, item, call.span, coerce(scope, std::move(list), list_of(item)));
}

Node check_best(Scope& scope, Node list, const MethodCall& call) {
  call.take();
  const Type item = list.type.item();
  require_ordered(scope, list, item, call);
  return with_id(call.name.text == "min" ? Op::less : Op::greater,
                 make_node(Does::best, optional_of(item), call.span, std::move(list)));
}

/// `.first`, `.last` and `.pick`.
Node check_one_item(Scope& scope, Node list, const MethodCall& call) {
  call.take();
  const Span span = call.span;
  return with_value(scope, std::move(list), [&](const Node& items) {
    Node position = call.name.text == "first" ? literal(Is::integer, span, 1) : size_of(items, span);
    if (call.name.text == "pick") {
      scope.act(span, "pick at random");
      Node die =
          make_node(Does::dice, Type(Is::pool, Type(Is::integer)), span, literal(Is::integer, span, 1), position);
      position = coerce(scope, std::move(die), Is::integer);
    }
    const Type type = optional_of(items.type.item());
    return make_node(Does::choose_if, type, span,
                     combine(scope, Op::greater, size_of(items, span), literal(Is::integer, span, 0), span),
                     coerce(scope, make_node(Does::index, items.type.item(), span, items, std::move(position)), type),
                     make_node(Does::none, type, span));
  });
}

/// `.add`, `.remove` and `.draw`.
Node check_change(Scope& scope, Node list, const MethodCall& call) {
  const Type item = list.type.item();
  Node place = check_place(scope, std::move(list));
  note_assignment(scope, place, false);
  if (call.name.text == "draw") {
    call.take();
    scope.act(call.span, "draw at random");
    return make_node(Does::draw, optional_of(item), call.span, std::move(place));
  }
  return make_node(call.name.text == "add" ? Does::append : Does::remove, {}, call.span, std::move(place),
                   check_as(scope, call.take({"item"}, 1)[0], item));
}

}  // namespace

Node check_list_method(Scope& scope, Node list, const MethodCall& call) {
  static const std::map<std::string, Node (*)(Scope&, Node, const MethodCall&)> methods{
      {"size", check_size},      {"sum", check_sum},        {"min", check_best},      {"max", check_best},
      {"first", check_one_item}, {"last", check_one_item},  {"pick", check_one_item}, {"count", check_filter},
      {"where", check_filter},   {"any", check_filter},     {"all", check_filter},    {"map", check_map},
      {"sorted", check_sort},    {"sorted_by", check_sort}, {"add", check_change},    {"remove", check_change},
      {"draw", check_change},
  };
  if (const auto found = methods.find(call.name.text); found != methods.end()) {
    return found->second(scope, std::move(list), call);
  }
  std::vector<std::string> known;
  known.reserve(methods.size());
  for (const auto& entry : methods) {
    known.push_back(entry.first);
  }
  refuse_method(scope, list, call.name, known);
}

}  // namespace drillbook::check
