// Calls, and the functions behind them, with their triggers.
#include <algorithm>
#include <deque>

#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"
#include "runtime/ir/walk.h"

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
      probe(l, {Probe::Kind::fires, &trigger.guard});
      const std::string title = rule.title.empty() ? (after ? "after " : "before ") + routine.title : rule.title;
      // An ability that is chosen or used up is worth telling even if nothing more is told.
      if (trigger.guard.used_field != no_id || trigger.guard.is_optional) {
        note(l, Remark::Kind::cited, span, {"uses " + title});
      }
      note(l, Remark::Kind::opens, span, {title + " (" + citation(span, l.sources) + ")"});
      const bool tells_result = trigger.changes_result && l.narrates && !routine.result.is(Is::pool);
      const auto result_now = [&] {
        return convert(l, l.frame.locals.at(routine.result_local).value, settled(routine.result));
      };
      const Value before = tells_result ? hold(l, result_now()) : Value();
      forgetting_units(l, [&] { run_body(l, trigger.body, {}); });
      if (tells_result) {
        const Value result = result_now();
        l.build.when(compare(l, ast::Operator::not_equal, before, result),
                     [&] { note(l, Remark::Kind::line, span, {"makes the result ", result}); });
      }
      note(l, Remark::Kind::closes, span);
      probe(l, {Probe::Kind::finishes, &trigger.guard});
    });
  }
}

/// The title and who takes part. Where no unit does, the other arguments are what there is to tell.
Phrase heading_of(const Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments) {
  const auto is_unit = [](const Value& argument) { return argument.type.is(Is::unit); };
  const bool has_units = std::any_of(arguments.begin(), arguments.end(), is_unit);
  Phrase phrase{routine.title};
  for (std::size_t i = 0; i < arguments.size() && !routine.roll; ++i) {
    if (is_unit(arguments[i]) || !has_units) {
      phrase.emplace_back((phrase.size() == 1 ? ": " : ", ") +
                          check::spaced(l.model.locals[routine.parameters[i].local].name) + " ");
      phrase.emplace_back(arguments[i]);
    }
  }
  return phrase;
}

bool rolls_dice(const Lowering& l, const ir::Block& block, std::set<ir::FunctionId>& seen) {
  bool rolls = false;
  ir::for_each_instruction(block, [&](const ir::Instruction& instruction) {
    const auto* call = std::get_if<ir::Call>(&instruction.op);
    rolls = rolls || std::holds_alternative<ir::Draw>(instruction.op) ||
            (call != nullptr && seen.insert(call->function).second &&
             rolls_dice(l, l.lowered.program[call->function].body, seen));
  });
  return rolls;
}

/// A procedure with neither a title nor dice is bookkeeping, and what it does is told as part of its caller.
bool deserves_heading(const Lowering& l, const check::Routine& routine, const ir::Block& body) {
  std::set<ir::FunctionId> seen;
  return l.narrates && !routine.decision && (routine.title != check::spaced(routine.name) || rolls_dice(l, body, seen));
}

Value run_step(Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments) {
  Value result;
  ir::Block body = l.build.capture([&] {
    run_triggers(l, routine, false);
    result = hold(l, routine.roll       ? make_roll(l, routine, arguments)
                     : routine.decision ? decide(l, routine)
                                        : run_own_body(l, routine));
    const Bind named(l, routine.result_local, result, true);
    run_triggers(l, routine, true);
  });
  const bool has_heading = deserves_heading(l, routine, body);
  if (has_heading) {
    note(l, Remark::Kind::opens, routine.span, heading_of(l, routine, arguments));
  }
  l.build.splice(std::move(body));
  if (has_heading) {
    const bool tells = !result.type.is(Is::nothing) && !routine.roll;
    note(l, Remark::Kind::closes, routine.span, tells ? Phrase{routine.title + " gives ", result} : Phrase());
  }
  return result;
}

Value run_routine(Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments) {
  const At at(l, routine.span);
  l.frame.routine = &routine;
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
  const bool is_explained =
      explains(l) && callee.kind == Kind::stat && (arguments[0].type.is(Is::unit) || !callee.modifiers.empty());
  if (callee.kind == Kind::stat && !has_modifiers_in_play(l, callee) && !is_explained) {
    if (measures_coverage(l)) {
      probe(l, {.kind = Probe::Kind::enters, .id = routine});
    }
    return read_printed(l, callee.field, arguments[0]);
  }
  Value result =
      call_shared(l, FunctionKind::routine, routine, callee.name, arguments, [&](const std::vector<Value>& given) {
        probe(l, {.kind = Probe::Kind::enters, .id = routine}, Phrase(given.begin(), given.end()));
        Value value = run_routine(l, callee, given);
        probe(l, {Probe::Kind::leaves}, value.type.is(Is::nothing) ? Phrase() : Phrase{value});
        return value;
      });
  result.type = callee.result;
  return result;
}

}  // namespace drillbook::lower
