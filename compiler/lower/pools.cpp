// Dice. Each step and each total is a draw of its own, and the optimiser fuses them.
#include <algorithm>
#include <numeric>

#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"
#include "runtime/ir/arithmetic.h"
#include "runtime/ir/dice.h"

namespace drillbook::lower {
namespace {

using Scores = ir::Scoring::Kind;

constexpr ir::Word most_faces_scored_ahead = 20;

Operand evaluate_die(Lowering& l, const Node& die) {
  if (die.is(Does::custom_die)) {
    return custom_die(l, die.id);
  }
  const Value sides = evaluate(l, die);
  l.build.when(l.build.less(sides.word(), 1), [&] { fail(l, messages::rolled_no_sides, {sides}); });
  // The run has failed by now, but the IR would take a negative literal for a custom die.
  return sides.word().is_literal() ? Operand(std::max<ir::Word>(sides.word().literal(), 1)) : sides.word();
}

/// Every face that the pool can show, or none if they are unknown or many.
std::vector<ir::Word> few_faces(const Lowering& l, const Value& pool) {
  std::vector<ir::Word> faces;
  if (pool.known_die < 0) {
    const auto all = ir::custom_faces(l.lowered.program, pool.known_die);
    const std::set<ir::Word> distinct(all.begin(), all.end());
    faces.assign(distinct.begin(), distinct.end());
  } else if (pool.known_die <= most_faces_scored_ahead) {
    faces.resize(pool.known_die);
    std::iota(faces.begin(), faces.end(), 1);
  }
  return std::ssize(faces) <= most_faces_scored_ahead ? faces : std::vector<ir::Word>();
}

Value sorted_faces(Lowering& l, const Value& pool) {
  Value list = fresh(l, check::list_of(pool.type.item()));
  l.build.emit(ir::SortPool{list.word().variable(), pool.word().variable()});
  return list;
}

Operand total_per_die(Lowering& l, const Value& pool, const Node& per_die) {
  const auto score = [&](const Value& face) {
    const Bind each(l, per_die.id, face);
    return evaluate_word(l, per_die[0]);
  };
  ir::Scoring scoring{Scores::listed, {}, few_faces(l, pool)};
  if (scoring.faces.empty()) {
    const ir::VariableId total = l.build.hold(0);
    for_each_item(l, sorted_faces(l, pool),
                  [&](const Value& face) { l.build.copy(total, l.build.add(total, score(face))); });
    return total;
  }
  for (const ir::Word face : scoring.faces) {
    scoring.operands.push_back(score(word_value(pool.type.item(), face)));
  }
  return total_of(l, pool, std::move(scoring));
}

Value evaluate_total(Lowering& l, const Node& node, const Value& pool) {
  if (node.children.size() == 1) {
    return word_value(node.type, sum_of_pool(l, pool));
  }
  if (node[1].is(Does::per_die)) {
    Value total = word_value(Is::integer, total_per_die(l, pool, node[1]));
    note(l, Remark::Kind::line, node.span,
         {"counting " + words_at(l, node[1][0].span) + " for each die makes ", total});
    return total;
  }
  const Value right = evaluate(l, node[1][0]);
  Value count = word_value(Is::integer, total_of(l, pool, faces_passing(l, node[1].op(), right)));
  Phrase phrase = phrase_of_test(node[1].op(), right);
  phrase.insert(phrase.begin(), "dice showing ");
  phrase.insert(phrase.end(), {": ", count});
  if (l.narrates) {
    l.build.when(l.build.less(0, total_of(l, pool, every_face())),
                 [&] { note(l, Remark::Kind::line, node.span, phrase); });
  }
  return count;
}

Value evaluate_step(Lowering& l, const Node& node, const Value& pool) {
  ir::Step step{static_cast<ir::Step::Kind>(node.id)};
  if (node.children.size() > 2) {
    step.scoring = faces_passing(l, node[2].op(), evaluate(l, node[2][0]));
  }
  step.amount = evaluate_word(l, node[1]);
  return step_pool(l, pool, std::move(step));
}

}  // namespace

Value evaluate_pool(Lowering& l, const Node& node) {
  if (node.is(Does::dice)) {
    const Operand count = evaluate_word(l, node[0]);
    return roll_dice(l, node.type.item(), count, evaluate_die(l, node[1]));
  }
  const Value pool = evaluate(l, node[0]);
  switch (node.kind) {
    case Does::pool_step: return evaluate_step(l, node, pool);
    case Does::pool_total: return evaluate_total(l, node, pool);
    case Does::pool_size: return word_value(Is::integer, total_of(l, pool, every_face()));
    default: return sorted_faces(l, pool);
  }
}

Operand sum_of_pool(Lowering& l, const Value& pool) {
  const Operand sum = total_of(l, pool, {});
  if (l.narrates) {
    l.build.when(l.build.less(1, total_of(l, pool, every_face())),
                 [&] { note(l, Remark::Kind::line, l.build.span(), {"that makes ", word_value(Is::integer, sum)}); });
  }
  return sum;
}

ir::Die custom_die(Lowering& l, int die) {
  rest_on(l, l.model.dice[die]);
  return ir::custom_die(die);
}

Value roll_dice(Lowering& l, const Type& face, Operand count, Operand die) {
  Value pool = fresh(l, Type(Is::pool, face));
  pool.known_die = die.is_literal() ? die.literal() : 0;
  l.build.emit(ir::Draw{std::nullopt, {{ir::Step::Kind::roll, count, die}}, pool.word().variable()});
  return pool;
}

Value step_pool(Lowering& l, const Value& pool, ir::Step step) {
  Value result = fresh(l, pool.type);
  result.known_die = step.kind == ir::Step::Kind::compound ? 0 : pool.known_die;
  l.build.emit(ir::Draw{pool.word().variable(), {std::move(step)}, result.word().variable()});
  return result;
}

Operand total_of(Lowering& l, const Value& pool, ir::Scoring scoring) {
  const ir::VariableId total = l.build.fresh();
  l.build.emit(ir::Draw{pool.word().variable(), {}, std::nullopt, {{total, std::move(scoring)}}});
  return total;
}

ir::Scoring faces_passing(Lowering& l, ast::Operator op, const Value& value) {
  const bool is_ratio = value.type.is(Is::ratio);
  const Operand floor = is_ratio ? round(l, ast::Rounding::down, value).word() : value.word();
  const Operand ceiling = is_ratio ? round(l, ast::Rounding::up, value).word() : value.word();
  switch (op) {
    case ast::Operator::greater_equal: return {Scores::within, {ceiling, ir::largest_word}};
    case ast::Operator::less: return {Scores::outside, {ceiling, ir::largest_word}};
    case ast::Operator::less_equal: return {Scores::within, {ir::smallest_word, floor}};
    case ast::Operator::greater: return {Scores::outside, {ir::smallest_word, floor}};
    case ast::Operator::equal: return {Scores::within, {ceiling, floor}};
    default: return {Scores::outside, {ceiling, floor}};
  }
}

}  // namespace drillbook::lower
