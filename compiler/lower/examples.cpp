// `expect`, `chance` and `mean`.
#include <deque>

#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

/// "`words` is value", unless the words already say so.
void describe_side(const Lowering& l, const Node& side, const Value& value, Phrase& phrase) {
  bool is_written_out = true;
  check::for_each_node(side, [&](const Node& node) {
    is_written_out &= node.is(Does::literal) || node.is(Does::none) || node.is(Does::list) || node.is(Does::convert) ||
                      node.is(Does::negate) || node.is_binary(ast::Operator::divide);
  });
  if (!is_written_out) {
    phrase.insert(phrase.end(), {(phrase.size() == 1 ? ", but " : " and ") + words_at(l, side.span) + " is ", value});
  }
}

}  // namespace

Value evaluate_mean(Lowering& l, const Node& mean) {
  std::set<int> captured;
  check::for_each_node(mean, [&](const Node& node) {
    if (node.is(Does::local) && l.frame.locals.contains(node.id)) {
      captured.insert(node.id);
    }
  });
  ir::Expectation expectation{l.build.fresh()};
  std::vector<std::pair<int, bool>> locals;
  std::vector<Type> types;
  for (const int local : captured) {
    const Binding& binding = l.frame.locals.at(local);
    locals.emplace_back(local, binding.is_mutable);
    types.push_back(binding.value.type);
    expectation.arguments.insert(expectation.arguments.end(), binding.value.parts.begin(), binding.value.parts.end());
  }
  // The solver gets functions of its own, with no narration to keep it from fusing their dice.
  const bool narrates = std::exchange(l.narrates, false);
  const auto define_mean = [&] {
    return define(l, "mean", types,
                  [&](const std::vector<Value>& given) {
                    std::deque<Bind> bindings;
                    for (std::size_t i = 0; i < given.size(); ++i) {
                      bindings.emplace_back(l, locals[i].first, hold(l, given[i]), locals[i].second);
                    }
                    return convert(l, evaluate(l, mean[0]), Is::ratio);
                  })
        .id;
  };
  {
    const Unprobed quiet(l);
    expectation.function = define_mean();
  }
  if (measures_coverage(l)) {
    l.probes->twins[expectation.function] = define_mean();
  }
  l.narrates = narrates;
  l.lowered.needs_interpreter = true;
  Value result = word_value(Is::fraction, expectation.to);
  l.build.emit(std::move(expectation));
  return result;
}

void run_expectation(Lowering& l, const Node& condition) {
  if (condition.is_binary(ast::Operator::both)) {
    run_expectation(l, condition[0]);
    run_expectation(l, condition[1]);
    return;
  }
  const At at(l, condition.span);
  Phrase phrase{words_at(l, condition.span)};
  Operand holds;
  if (condition.is(Does::binary) && condition.op() != ast::Operator::either) {
    const Value left = evaluate(l, condition[0]);
    const Value right = evaluate(l, condition[1]);
    holds = compare(l, condition.op(), left, right);
    describe_side(l, condition[0], left, phrase);
    describe_side(l, condition[1], right, phrase);
  } else {
    holds = evaluate_word(l, condition);
  }
  if (phrase.size() == 1) {
    phrase.emplace_back(", but it is not so");
  }
  l.build.when(l.build.invert(holds), [&] { fail_saying(l, messages::expectation_failed, phrase); });
}

}  // namespace drillbook::lower
