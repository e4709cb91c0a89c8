// Calls, and the functions behind them, with their triggers.
#include <deque>

#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

using Kind = check::Routine::Kind;

Value run_own_body(Lowering& l, const check::Routine& routine) {
  Value result = fresh(l, base_type(routine));
  run_body(l, routine.body, result);
  return result;
}

void run_triggers(Lowering& l, const check::Routine& routine, bool after) {
  for (const check::Trigger& trigger : routine.triggers) {
    if (trigger.is_after != after) {
      continue;
    }
    under_guard(l, trigger.guard, [&](std::size_t /*occasion*/) {
      const check::Rule& rule = l.model.rules[trigger.guard.rule];
      const Span span = trigger.guard.span;
      const std::string title = rule.title.empty() ? (after ? "after " : "before ") + routine.title : rule.title;
      // An ability that is chosen or used up is worth telling even if nothing more is told.
      if (trigger.guard.used_field != no_id || trigger.guard.is_optional) {
        note(l, Remark::Kind::cited, span, {"uses " + title});
      }
      note(l, Remark::Kind::opens, span, {title + " (" + place_of(l, span) + ")"});
      const bool tells_result =
          trigger.changes_result && l.narrates && !routine.result.is(Is::pool) && !routine.result.is(Is::roll);
      const Value before = tells_result ? hold(l, l.frame.locals.at(routine.result_local).value) : Value();
      forgetting_units(l, [&] { run_body(l, trigger.body, {}); });
      if (tells_result) {
        const Value result = l.frame.locals.at(routine.result_local).value;
        l.build.when(compare(l, ast::Operator::not_equal, before, result),
                     [&] { note(l, Remark::Kind::line, span, {"makes the result ", result}); });
      }
      note(l, Remark::Kind::closes, span);
    });
  }
}

Phrase heading_of(const Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments) {
  Phrase phrase{routine.title};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    phrase.emplace_back((i == 0 ? ": " : ", ") + check::spaced(l.model.locals[routine.parameters[i].local].name) + " ");
    phrase.emplace_back(arguments[i]);
  }
  return phrase;
}

Value run_step(Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments) {
  const bool has_heading = routine.kind != Kind::decision;
  if (has_heading) {
    note(l, Remark::Kind::opens, routine.span,
         routine.roll ? Phrase{routine.title} : heading_of(l, routine, arguments));
  }
  run_triggers(l, routine, false);
  Value result = hold(l, routine.roll       ? make_roll(l, routine, arguments)
                         : routine.decision ? decide(l, routine)
                                            : run_own_body(l, routine));
  const Bind named(l, routine.result_local, result, true);
  run_triggers(l, routine, true);
  if (has_heading) {
    const bool tells = !result.type.is(Is::nothing) && !routine.roll;
    note(l, Remark::Kind::closes, routine.span, tells ? Phrase{routine.title + " gives ", result} : Phrase());
  }
  return result;
}

Value run_routine(Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments) {
  const At at(l, routine.span);
  std::deque<Bind> parameters;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    parameters.emplace_back(l, routine.parameters[i].local, arguments[i]);
  }
  if (routine.kind >= Kind::procedure) {
    return run_step(l, routine, arguments);
  }
  return apply_modifiers(l, routine,
                         [&] { return routine.table ? look_up(l, routine, arguments) : run_own_body(l, routine); });
}

}  // namespace

Value evaluate_call(Lowering& l, const Node& call) {
  const check::Routine& routine = l.model.routines[call.id];
  std::vector<Value> arguments(routine.parameters.size());
  for (const Node& argument : call.children) {
    arguments[argument.id] = evaluate(l, argument[0]);
  }
  std::deque<Bind> earlier;
  for (std::size_t i = 0; i < arguments.size() && call.children.size() < arguments.size(); ++i) {
    if (arguments[i].type.is(Is::nothing)) {
      arguments[i] = evaluate(l, *routine.parameters[i].fallback);
    }
    earlier.emplace_back(l, routine.parameters[i].local, arguments[i]);
  }
  return call_routine(l, call.id, arguments);
}

Value call_routine(Lowering& l, int routine, const std::vector<Value>& arguments) {
  const check::Routine& callee = l.model.routines[routine];
  rest_on(l, callee);
  if (callee.kind == Kind::stat && !has_modifiers_in_play(l, callee)) {
    return read_printed(l, callee.field, arguments[0]);
  }
  Value result = call_shared(l, FunctionKind::routine, routine, callee.name, arguments,
                             [&](const std::vector<Value>& given) { return run_routine(l, callee, given); });
  result.type = callee.result;
  return result;
}

}  // namespace drillbook::lower
