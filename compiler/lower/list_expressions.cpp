// Written-out lists, and the methods that go through a list.
#include <algorithm>

#include "compiler/lower/phases.h"

namespace drillbook::lower {
namespace {

/// Gives the body each item and what the node's second child makes of it.
void for_each_with(Lowering& l, const Node& node, const Value& list,
                   const std::function<void(const Value&, const Value&)>& body) {
  const int age = l.frame.next_age++;
  for_each_item(l, list, [&](const Value& item) {
    forgetting_units(l, [&] {
      const Bind each(l, node.id, item);
      body(item, evaluate(l, node[1]));
      note_holder(l, node[1].type, age);
    });
  });
}

void keep_best(Lowering& l, ast::Operator op, const Value& best, const Value& item) {
  const Operand is_better = l.build.either(l.build.invert(best.word()), compare(l, op, item, payload(best)));
  l.build.when(is_better, [&] { assign(l, best, wrap(item)); });
}

/// Merges the two runs of `order` that start at `begin`, each at most `width` long, onto the end of `merged`.
void merge_runs(Lowering& l, const Value& keys, const Value& order, const Value& merged, Operand begin, Operand width) {
  Builder& build = l.build;
  const Operand size = size_of(l, order);
  const Operand middle = build.compute(ir::Operator::minimum, build.add(begin, width), size);
  const Operand end = build.compute(ir::Operator::minimum, build.add(middle, width), size);
  const ir::VariableId left = build.hold(begin);
  const ir::VariableId right = build.hold(middle);
  const auto key_at = [&](Operand place) { return item_at(l, keys, item_at(l, order, place).word()); };
  const auto take = [&](ir::VariableId place) {
    append_item(l, merged, item_at(l, order, place));
    build.copy(place, build.add(place, 1));
  };
  build.repeat(build.subtract(end, begin), [&](Operand /*taken*/) {
    const ir::VariableId takes_left = build.hold(build.less(left, middle));
    build.when(build.both(takes_left, build.less(right, end)), [&] {
      const Value left_key = key_at(left);
      build.copy(takes_left, compare(l, ast::Operator::greater_equal, left_key, key_at(right)));
    });
    build.when(takes_left, [&] { take(left); }, [&] { take(right); });
  });
}

/// A stable merge sort, highest first. Gives the positions of the keys in their new order.
Value sorted_order(Lowering& l, const Value& keys) {
  Builder& build = l.build;
  const Operand size = size_of(l, keys);
  Value order = range_list(l, Is::integer, 0, build.subtract(size, 1));
  const ir::VariableId width = build.hold(1);
  build.loop([&](ir::Label done) {
    build.when(build.invert(build.less(width, size)), [&] { build.leave(done); });
    const Value merged = hold(l, zero(l, order.type));
    const Operand stride = build.multiply(width, 2);
    build.repeat(divide_rounding_up(l, size, stride),
                 [&](Operand pair) { merge_runs(l, keys, order, merged, build.multiply(pair, stride), width); });
    assign(l, order, merged);
    build.copy(width, stride);
  });
  return order;
}

void append_sorted(Lowering& l, const Node& node, const Value& list, const Value& result) {
  const Value keys = hold(l, zero(l, check::list_of(node[1].type)));
  for_each_with(l, node, list, [&](const Value& /*item*/, const Value& key) { append_item(l, keys, key); });
  for_each_item(l, sorted_order(l, keys),
                [&](const Value& position) { append_item(l, result, item_at(l, list, position.word())); });
}

}  // namespace

Value evaluate_list_method(Lowering& l, const Node& node) {
  const Value list = node.children.size() == 1 ? peek(l, node[0]) : evaluate(l, node[0]);
  if (node.is(Does::size)) {
    return word_value(Is::integer, size_of(l, list));
  }
  Value result = hold(l, zero(l, node.type));
  const auto add = [&](const Value& more) { assign(l, result, combine(l, ast::Operator::add, result, more)); };
  switch (node.kind) {
    case Does::sum: for_each_item(l, list, add); break;
    case Does::best: for_each_item(l, list, [&](const Value& item) { keep_best(l, node.op(), result, item); }); break;
    case Does::count:
      for_each_with(l, node, list,
                    [&](const Value& /*item*/, const Value& passes) { add(convert(l, passes, Is::integer)); });
      break;
    case Does::where:
      for_each_with(l, node, list, [&](const Value& item, const Value& passes) {
        l.build.when(passes.word(), [&] { append_item(l, result, item); });
      });
      break;
    case Does::map:
      for_each_with(l, node, list, [&](const Value& /*item*/, const Value& value) { append_item(l, result, value); });
      break;
    default: append_sorted(l, node, list, result);
  }
  return result;
}

Value make_list(Lowering& l, const Node& node) {
  std::vector<Value> items;
  items.reserve(node.children.size());
  for (const Node& child : node.children) {
    items.push_back(evaluate(l, child));
  }
  Value list = zero(l, node.type);
  if (layout_of(l.model, node.type.item()).size() != list.parts.size()) {
    list = hold(l, list);
    for (const Value& item : items) {
      append_item(l, list, item);
    }
    return list;
  }
  for (std::size_t part = 0; part < list.parts.size(); ++part) {
    std::vector<Operand> column;
    std::vector<ir::Word> literals;
    for (const Value& item : items) {
      column.push_back(item.parts[part]);
      if (column.back().is_literal()) {
        literals.push_back(column.back().literal());
      }
    }
    if (literals.size() == column.size()) {
      list.parts[part] = l.build.constant_list(std::move(literals));
    } else {
      list.parts[part] = l.build.fresh(ir::Storage::list);
      l.build.emit(ir::MakeList{list.parts[part].variable(), std::move(column)});
    }
  }
  return list;
}

}  // namespace drillbook::lower
