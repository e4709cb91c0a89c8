// Changes to vars, to state, and to the items and fields within them.
#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

/// Changes the variables that it is given.
using Edit = std::function<void(const Value&)>;
/// Lends out the variables of a place, and then keeps what they hold. What locates the place is already evaluated.
using Place = std::function<void(const Edit&)>;

void tell_change(Lowering& l, const check::Field& field, const Value& owner, const Value& before, const Value& after) {
  Phrase phrase{field.title + " is now ", after};
  if (field.rule != no_id) {
    phrase.insert(phrase.begin(), l.model.rules[field.rule].title + ", ");
  }
  if (field.record != no_id) {
    phrase.insert(phrase.begin(), {owner, ": "});
  }
  l.build.when(compare(l, ast::Operator::not_equal, before, after),
               [&] { note(l, Remark::Kind::line, l.build.span(), phrase); });
}

Place field_place(Lowering& l, const Node& node) {
  const Value owner = node.children.empty() ? word_value(Is::integer, 0) : evaluate(l, node[0]);
  note_holder(l, node.type, Activity::shared_state);
  return [&l, &node, owner](const Edit& change) {
    const check::Field& field = l.model.fields[node.id];
    const bool tells = l.narrates && !field.is_hidden && !l.frame.has_own_words;
    const Value value = field.record == no_id ? column_of(l, node.id) : load_field(l, node.id, owner.word());
    const Value before = tells ? hold(l, value) : value;
    change(value);
    if (field.record != no_id) {
      store_field(l, node.id, owner.word(), value);
    }
    if (tells) {
      tell_change(l, field, owner, before, value);
    }
  };
}

Place locate(Lowering& l, const Node& node) {
  if (node.is(Does::local)) {
    const Binding& binding = l.frame.locals.at(node.id);
    note_holder(l, node.type, binding.age);
    return [variables = binding.value](const Edit& change) { change(variables); };
  }
  if (node.is(Does::stored)) {
    return field_place(l, node);
  }
  const Place outer = locate(l, node[0]);
  const Operand position = node.is(Does::index) ? evaluate_word(l, node[1]) : 0;
  return [&l, &node, outer, position](const Edit& change) {
    outer([&](const Value& whole) {
      const At at(l, node.span);
      if (node.is(Does::part)) {
        change(part_of(l.model, whole, node.id));
      } else if (node.is(Does::unwrap)) {
        change(checked_payload(l, whole));
      } else {
        const Operand from_zero = checked_position(l, whole, position);
        const Value item = item_at(l, whole, from_zero);
        change(item);
        set_item(l, whole, from_zero, item);
      }
    });
  };
}

void remove_first_match(Lowering& l, const Value& list, const Value& wanted) {
  l.build.count(0, l.build.subtract(size_of(l, list), 1), [&](Operand position, ir::Label done) {
    l.build.when(compare(l, ast::Operator::equal, item_at(l, list, position), wanted), [&] {
      remove_item(l, list, position);
      l.build.leave(done);
    });
  });
}

void draw_item(Lowering& l, const Value& list, const Value& drawn) {
  const Operand size = size_of(l, list);
  l.build.when(l.build.less(0, size), [&] {
    const Operand position = l.build.subtract(total_of(l, roll_dice(l, Is::integer, 1, size), {}), 1);
    const Value item = item_at(l, list, position);
    note(l, Remark::Kind::line, l.build.span(), {"draws ", item});
    assign(l, drawn, convert(l, item, drawn.type));
    remove_item(l, list, position);
  });
}

}  // namespace

void run_assignment(Lowering& l, const Node& assignment) {
  const auto change = static_cast<ast::Change>(assignment.id);
  const Place place = locate(l, assignment[0]);
  // The right side may itself change the place, so `+=` reads it only afterwards.
  const Value value = evaluate(l, assignment[1]);
  place([&](const Value& variables) {
    const At at(l, assignment.span);
    if (change == ast::Change::set) {
      assign(l, variables, value);
    } else if (variables.type.is(Is::list)) {
      append_all(l, variables, convert(l, value, variables.type));
    } else {
      assign(l, variables,
             convert(l, combine(l, check::operator_of(change), hold(l, variables), value), variables.type));
    }
  });
}

Value change_list(Lowering& l, const Node& node) {
  const Place place = locate(l, node[0]);
  if (node.is(Does::draw)) {
    Value drawn = hold(l, zero(l, node.type));
    place([&](const Value& list) { draw_item(l, list, drawn); });
    return drawn;
  }
  const Value item = evaluate(l, node[1]);
  place([&](const Value& list) {
    node.is(Does::append) ? append_item(l, list, item) : remove_first_match(l, list, item);
  });
  return {};
}

}  // namespace drillbook::lower
