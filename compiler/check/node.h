// A checked expression or statement: names are resolved, types are known and every conversion is spelt out.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "compiler/check/type.h"
#include "compiler/source/sources.h"
#include "compiler/syntax/ast.h"

namespace drillbook::check {

/// The ids of a model are plain positions in its lists.
inline constexpr int no_id = -1;

struct Node {
  /// Each comment gives the children in brackets, then what `id` holds.
  enum class Kind : std::uint8_t {
    // A literal is `numerator` over `denominator`. A truth, member or text is its number.
    literal,  // the declared measure that it is written in, if any
    none,
    local,      // the local
    with,       // [value, body] the local that names the value within the body
    stored,     // [unit, unless the field is the game's] the field, as it is kept
    printed,    // [unit or record] the field, before modifiers
    part,       // [record or roll] the position
    list,       // [items]
    create,     // [settings and carries] the units row, or no_id
    setting,    // [value] the field, or in a call the position of the parameter
    carry,      // [settings of its parameters] the rule
    call,       // [settings] the routine
    convert,    // [value]
    wrap,       // [value] as an optional, even if it is one already
    unwrap,     // [optional value]
    is_none,    // [optional value]
    negate,     // [number]
    invert,     // [truth]
    binary,     // [left, right] the ast::Operator, from `or` to `mod`
    extreme,    // [left, right] `less` for the smaller, `greater` for the larger
    round,      // [number] the ast::Rounding
    choose_if,  // [condition, then, otherwise]
    has,        // [unit] the rule
    can_take,   // [unit] the rule
    every,      // the record
    mean,       // [number]
    native,     // [whole numbers and records of them] the geometry function
    then,       // [statement, value]

    index,      // [list, position from 1]
    size,       // [list]
    sum,        // [list]
    best,       // [list] `less` or `greater`
    count,      // [list, test] the local for each item, as for the next three
    where,      // [list, test]
    map,        // [list, value]
    sorted_by,  // [list, key]
    append,     // [list to change, item]
    remove,     // [list to change, item]
    draw,       // [list to change]

    dice,         // [count, die]: the die is its number of sides, or a custom_die
    custom_die,   // the die
    pool_step,    // [pool, amount, test if it takes one] the ir::Step::Kind
    pool_total,   // [pool, then a test or per_die, or nothing for the sum]
    pool_size,    // [pool]
    pool_sorted,  // [pool]
    test,         // [right side] the ast::Operator
    per_die,      // [value] the local for each face

    block,     // [statements]
    let,       // [value] the local
    assign,    // [place, value] the ast::Change
    branch,    // [condition, block, block]
    loop,      // [condition, block]
    for_each,  // [list, block] the local
    leave_loop,
    give_back,   // [value, if any]
    require,     // [condition, message]
    say,         // [message]
    report,      // [values] for the reader of an army list or a battle
    message,     // [texts and values, in order]
    gain,        // [unit, carry] the field that it sets
    lose,        // [unit] the rule
    end_period,  // the period
    script,      // [faces]
    expect,      // [condition]
    refusal,     // [step that must be refused, words of the message]
  };

  Kind kind = Kind::block;
  Type type;
  Span span;
  int id = no_id;
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  std::vector<Node> children;

  bool is(Kind other) const { return kind == other; }
  bool is_binary(ast::Operator wanted) const { return is(Kind::binary) && op() == wanted; }
  ast::Operator op() const { return static_cast<ast::Operator>(id); }
  const Node& operator[](std::size_t position) const { return children[position]; }
};

using Does = Node::Kind;

/// The parts of a roll's result, by position.
enum class RollPart : std::uint8_t { natural, score, successes, size, bonus, needed };

inline Type type_of_part(const Type& roll, RollPart part) {
  return part == RollPart::natural ? Type(Is::pool, roll.item()) : part == RollPart::needed ? roll.item() : Is::integer;
}

template <class... Children>
Node make_node(Does kind, Type type, Span span, Children... children) {
  Node node{kind, std::move(type), span};
  node.children.reserve(sizeof...(children));
  (node.children.push_back(std::move(children)), ...);
  return node;
}

template <class Id>
Node with_id(Id id, Node node) {
  node.id = static_cast<int>(id);
  return node;
}

inline Node literal(Type type, Span span, std::int64_t numerator, std::int64_t denominator = 1) {
  return {Does::literal, std::move(type), span, no_id, numerator, denominator};
}

/// What `+=`, `-=` or `*=` does.
inline ast::Operator operator_of(ast::Change change) {
  return change == ast::Change::add        ? ast::Operator::add
         : change == ast::Change::subtract ? ast::Operator::subtract
                                           : ast::Operator::multiply;
}

template <class Visit>
void for_each_node(const Node& node, const Visit& visit) {
  visit(node);
  for (const Node& child : node.children) {
    for_each_node(child, visit);
  }
}

inline bool reads_local(const Node& tree, int local) {
  bool found = false;
  for_each_node(tree, [&](const Node& node) { found = found || (node.is(Does::local) && node.id == local); });
  return found;
}

}  // namespace drillbook::check
