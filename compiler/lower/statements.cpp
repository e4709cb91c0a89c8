#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

void run_part(Lowering& l, const Node& block) {
  forgetting_units(l, [&] { run(l, block); });
}

void run_loop_body(Lowering& l, const Node& body, ir::Label label) {
  l.frame.loops.push_back(label);
  run(l, body);
  l.frame.loops.pop_back();
}

void leave(Lowering& l, ir::Label label) {
  l.frame.activity.leaves_early = true;
  l.build.leave(label);
}

void run_block(Lowering& l, const Node& block) {
  for (const Node& statement : block.children) {
    run(l, statement);
  }
}

void run_let(Lowering& l, const Node& let) {
  const bool is_mutable = l.model.locals[let.id].is_mutable;
  const Value value = evaluate(l, let[0]);
  l.frame.locals[let.id] = {is_mutable ? hold(l, value) : value, is_mutable, l.frame.next_age++};
}

void run_branch(Lowering& l, const Node& branch) {
  ++l.depth;
  l.build.when(evaluate_word(l, branch[0]), [&] { run_part(l, branch[1]); }, [&] { run_part(l, branch[2]); });
  --l.depth;
}

void run_while(Lowering& l, const Node& loop) {
  l.build.loop([&](ir::Label label) {
    forgetting_units(l, [&] {
      l.build.when(l.build.invert(evaluate_word(l, loop[0])), [&] { leave(l, label); });
      run_loop_body(l, loop[1], label);
    });
  });
}

void run_for(Lowering& l, const Node& loop) {
  const auto visit = [&](const Value& item, ir::Label label) {
    forgetting_units(l, [&] {
      const Bind each(l, loop.id, item);
      run_loop_body(l, loop[1], label);
    });
  };
  const Node& source = loop[0];
  if (source.is(Does::every)) {
    l.found.listed_records.insert(source.id);
    l.build.count(0, l.build.subtract(unit_count(l, source.id), 1),
                  [&](Operand each, ir::Label label) { visit(word_value(source.type.item(), each), label); });
    return;
  }
  if (source.is_binary(ast::Operator::range)) {
    const Operand first = evaluate_word(l, source[0]);
    l.build.count(first, evaluate_word(l, source[1]),
                  [&](Operand each, ir::Label label) { visit(word_value(source.type.item(), each), label); });
    return;
  }
  const Value list = evaluate(l, source);
  l.build.count(0, l.build.subtract(size_of(l, list), 1),
                [&](Operand position, ir::Label label) { visit(item_at(l, list, position), label); });
}

void run_break(Lowering& l, const Node& /*statement*/) { leave(l, l.frame.loops.back()); }

void run_return(Lowering& l, const Node& statement) {
  if (!statement.children.empty()) {
    const Value value = evaluate(l, statement[0]);
    assign(l, l.frame.result, convert(l, value, l.frame.result.type));
    note_holder(l, value.type, Activity::function_result);
  }
  leave(l, l.frame.exit);
}

void run_require(Lowering& l, const Node& statement) {
  l.build.when(l.build.invert(evaluate_word(l, statement[0])), [&] {
    catch_refusal(l, statement[1]);
    const bool has_message = !statement[1].children.empty();
    fail_saying(
        l, messages::requirement_failed,
        has_message ? phrase_of(l, statement[1]) : Phrase{"the rules require that " + words_at(l, statement[0].span)});
  });
}

void run_say(Lowering& l, const Node& statement) {
  if (l.narrates || l.job == check::Job::Kind::battle) {
    tell(l, Remark::Kind::line, statement.span, phrase_of(l, statement[0]));
  }
}

void run_report(Lowering& l, const Node& statement) {
  if (l.job == check::Job::Kind::army_list || l.job == check::Job::Kind::battle) {
    tell(l, Remark::Kind::report, statement.span, phrase_of(l, statement));
  }
}

void run_lose(Lowering& l, const Node& statement) {
  const Value unit = evaluate(l, statement[0]);
  if (l.narrates) {
    l.build.when(has_rule(l, statement.id, unit), [&] {
      note(l, Remark::Kind::line, statement.span, {unit, " loses " + l.model.rules[statement.id].title});
    });
  }
  take_rule_away(l, statement.id, unit.word());
}

void run_end_period(Lowering& l, const Node& statement) { end_period(l, statement.id); }

void run_script(Lowering& l, const Node& statement) {
  ir::ScriptDice script;
  for (const Node& face : statement.children) {
    script.faces.push_back(evaluate_word(l, face));
  }
  l.build.emit(std::move(script));
}

void run_expect(Lowering& l, const Node& statement) {
  note(l, Remark::Kind::expects, statement.span);
  run_expectation(l, statement[0]);
}

void run_expression(Lowering& l, const Node& statement) { evaluate(l, statement); }

using Runner = void (*)(Lowering&, const Node&);

Runner runner_of(Does kind) {
  switch (kind) {
    case Does::block: return run_block;
    case Does::let: return run_let;
    case Does::assign: return run_assignment;
    case Does::branch: return run_branch;
    case Does::loop: return run_while;
    case Does::for_each: return run_for;
    case Does::leave_loop: return run_break;
    case Does::give_back: return run_return;
    case Does::require: return run_require;
    case Does::say: return run_say;
    case Does::report: return run_report;
    case Does::gain: return run_gain;
    case Does::lose: return run_lose;
    case Does::end_period: return run_end_period;
    case Does::script: return run_script;
    case Does::expect: return run_expect;
    case Does::refusal: return expect_refusal;
    default: return run_expression;
  }
}

}  // namespace

void run(Lowering& l, const Node& statement) {
  const At at(l, statement.span);
  runner_of(statement.kind)(l, statement);
}

void run_body(Lowering& l, const Node& body, const Value& result) {
  l.build.scope([&](ir::Label exit) {
    Value outer_result = std::exchange(l.frame.result, result);
    const ir::Label outer_exit = std::exchange(l.frame.exit, exit);
    const bool outer_has_words = std::exchange(l.frame.has_own_words, false);
    check::for_each_node(body, [&](const Node& node) { l.frame.has_own_words |= node.is(Does::say); });
    run(l, body);
    l.frame.has_own_words = outer_has_words;
    l.frame.result = std::move(outer_result);
    l.frame.exit = outer_exit;
  });
}

}  // namespace drillbook::lower
