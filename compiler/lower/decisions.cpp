// A decision lists its legal candidates, finds the preferred one, and leaves the last word to `choose`.
#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

Operand choose(Lowering& l, const check::Decision& decision, Operand count, Operand preferred) {
  const ir::VariableId chosen = l.build.fresh();
  l.build.emit(
      ir::Choose{chosen, chooser_of(l, decision.chooser ? evaluate(l, *decision.chooser) : Value()), count, preferred});
  return chosen;
}

/// Yes, if any preference holds or there are none.
Value decide_whether(Lowering& l, const check::Decision& decision) {
  const ir::VariableId preferred = l.build.hold(decision.preferences.empty() ? 1 : 0);
  for (const auto& preference : decision.preferences) {
    l.build.when(l.build.invert(preferred), [&] { l.build.copy(preferred, evaluate_word(l, preference.key)); });
  }
  return word_value(Is::truth, choose(l, decision, 2, preferred));
}

/// If the bound candidate beats the best so far, or `is_first`, it takes its place.
Operand challenge(Lowering& l, const check::Decision& decision, const std::vector<Value>& best, Operand is_first) {
  Builder& build = l.build;
  Operand is_better = is_first;
  Operand is_level = 1;
  std::vector<Value> keys;
  for (const auto& preference : decision.preferences) {
    const Value& rival = best[keys.size()];
    const Value& key = keys.emplace_back(evaluate(l, preference.key));
    const Operand beats = compare(l, preference.lowest ? ast::Operator::less : ast::Operator::greater, key, rival);
    is_better = build.either(is_better, build.both(is_level, beats));
    is_level = build.both(is_level, compare(l, ast::Operator::equal, key, rival));
  }
  build.when(is_better, [&] {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      assign(l, best[i], keys[i]);
    }
  });
  return is_better;
}

Value decide_among(Lowering& l, const check::Routine& routine) {
  Builder& build = l.build;
  const check::Decision& decision = *routine.decision;
  const Value candidates = evaluate(l, decision.from);
  const Value legal = hold(l, zero(l, candidates.type));
  const ir::VariableId preferred = build.hold(0);
  std::vector<Value> best;
  best.reserve(decision.preferences.size());
  for (const auto& preference : decision.preferences) {
    best.push_back(hold(l, zero(l, preference.key.type)));
  }
  for_each_item(l, candidates, [&](const Value& item) {
    const Bind candidate(l, decision.candidate, item);
    build.when(decision.where ? evaluate_word(l, *decision.where) : 1, [&] {
      const Operand number = size_of(l, legal);
      build.copy(preferred, build.select(challenge(l, decision, best, build.equal(number, 0)), number, preferred));
      append_item(l, legal, item);
    });
  });
  Value result = hold(l, zero(l, routine.result));
  const Operand count = size_of(l, legal);
  build.when(build.less(0, count), [&] {
    assign(l, result, convert(l, item_at(l, legal, choose(l, decision, count, preferred)), result.type));
  });
  return result;
}

}  // namespace

Value decide(Lowering& l, const check::Routine& routine) {
  const bool is_yes_or_no = routine.decision->candidate == no_id;
  Value result = is_yes_or_no ? decide_whether(l, *routine.decision) : decide_among(l, routine);
  if (l.narrates) {
    const Value answer = is_yes_or_no ? word_value(Is::text, l.build.select(result.word(), text_value(l, "yes").word(),
                                                                            text_value(l, "no").word()))
                                      : result;
    note(l, Remark::Kind::cited, routine.span, {"decides " + routine.title + ": ", answer});
  }
  return result;
}

}  // namespace drillbook::lower
