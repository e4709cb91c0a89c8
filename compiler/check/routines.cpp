// Signatures of all that can be called, and the bodies of values and procedures.
#include <algorithm>
#include <functional>

#include <algorithm>

#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/check/statements.h"

namespace drillbook::check {
namespace {

/// The parser reads `require(x)` and `expect(x)` as statements of their own, whatever has been declared.
void warn_if_named_as_statement(Context& context, const Routine& routine,
                                const std::vector<ast::Parameter>& parameters) {
  const bool takes_one =
      parameters.size() == 1 ||
      (parameters.size() > 1 && std::all_of(parameters.begin() + 1, parameters.end(),
                                            [](const ast::Parameter& each) { return each.fallback != nullptr; }));
  if (takes_one && routine.kind >= Routine::Kind::procedure &&
      (routine.name == "require" || routine.name == "expect")) {
    context.diagnostics.report(messages::named_as_statement, routine.span, {routine.name, parameters[0].name.text});
  }
}

Routine& declare_signature(Context& context, int id, Routine::Kind kind,
                           const std::vector<ast::Parameter>& parameters) {
  Routine& routine = context.model.routines[id];
  routine.kind = kind;
  warn_if_named_as_statement(context, routine, parameters);
  routine.vertex = context.dependencies.add(routine.name, routine.span);
  std::vector<ast::Name> names;
  bool is_sound = true;
  for (const ast::Parameter& parameter : parameters) {
    is_sound &= context.attempt([&] {
      const Type type =
          resolve_type(context, parameter.type, kind == Routine::Kind::table ? Dice::refused : Dice::allowed);
      routine.parameters.push_back({context.add_local(parameter.name, type), parameter.fallback != nullptr});
    });
    names.push_back(parameter.name);
  }
  require_distinct(names);
  if (!is_sound) {
    refuse_quietly();
  }
  return routine;
}

void check_when_needed(Context& context, int id, std::function<void()> work) {
  const Routine& routine = context.model.routines[id];
  context.pending_results[id] = {{routine.name, routine.span}, std::move(work)};
}

/// A default sees the parameters before it.
void check_parameter_defaults(Context& context, const std::vector<ast::Parameter>& syntax, int id) {
  Routine& routine = context.model.routines[id];
  Scope scope(context, routine.vertex, "a default");
  for (std::size_t i = 0; i < syntax.size(); ++i) {
    Parameter& parameter = routine.parameters[i];
    if (syntax[i].fallback) {
      context.attempt([&] {
        parameter.fallback = check_as(scope, syntax[i].fallback, context.model.locals[parameter.local].type);
      });
    }
    scope.show(parameter.local);
  }
}

bool infers_result(const ast::Routine& syntax) {
  return !syntax.result &&
         (syntax.is_value || (syntax.body.size() == 1 && std::holds_alternative<ast::Return>(syntax.body[0].node)));
}

void require_fit_for_match_ups(const Model& model, const Routine& fight) {
  const auto& parameters = fight.parameters;
  const auto is_unit = [&](const Parameter& parameter) { return model.locals[parameter.local].type.is(Is::unit); };
  if (parameters.size() < 2 || !is_unit(parameters[0]) || !is_unit(parameters[1]) ||
      !std::all_of(parameters.begin() + 2, parameters.end(), std::mem_fn(&Parameter::has_default))) {
    refuse(messages::fight_needs_two_units, fight.span, {fight.name});
  }
  if (const Type score = settled(fight.result); !score.is(Is::truth) && !score.is_number()) {
    refuse(messages::fight_needs_score, fight.span, {fight.name, model.describe(fight.result)});
  }
}

void check_body(Context& context, const ast::Routine& syntax, int id) {
  Routine& routine = context.model.routines[id];
  Scope scope = scope_within(context, routine);
  scope.returns = infers_result(syntax) ? std::nullopt : std::optional(routine.result);
  scope.rounds_result = routine.layering.rounding != ast::Rounding::none;
  routine.body = check_block(scope, syntax.body, routine.span);
  routine.body_gives_ratio = scope.returned_ratio;
  routine.result = scope.returns.value_or(Type());
  if (scope.refused_statements > 0) {
    refuse_quietly();
  }
  if ((syntax.is_value || !routine.result.is(Is::nothing)) && !always_leaves(routine.body)) {
    refuse(messages::may_not_return, routine.span, {routine.name});
  }
  if (syntax.is_fight) {
    require_fit_for_match_ups(context.model, routine);
  }
}

void declare_routine(Context& context, const ast::Routine& syntax, int id) {
  Routine& routine = declare_signature(context, id, syntax.is_value ? Routine::Kind::value : Routine::Kind::procedure,
                                       syntax.parameters);
  if (syntax.result) {
    routine.result = resolve_type(context, *syntax.result, syntax.is_value ? Dice::refused : Dice::allowed);
  }
  require_roundable(context, syntax.layering, routine.result, routine.span);
  routine.layering = syntax.layering;
  if (infers_result(syntax)) {
    check_when_needed(context, id, [&context, &syntax, id] { check_body(context, syntax, id); });
  }
}

}  // namespace

void declare_routines(Context& context) {
  declare_or_break<ast::Routine>(context,
                                 [&](const ast::Routine& syntax, int id) { declare_routine(context, syntax, id); });
  declare_or_break<ast::Table>(context, [&](const ast::Table& syntax, int id) {
    declare_signature(context, id, Routine::Kind::table, syntax.keys).result = resolve_type(context, syntax.result);
  });
  declare_or_break<ast::Roll>(context, [&](const ast::Roll& syntax, int id) {
    declare_signature(context, id, Routine::Kind::roll, syntax.parameters);
    check_when_needed(context, id, [&context, &syntax, id] { check_roll(context, syntax, id); });
  });
  declare_or_break<ast::Decision>(context, [&](const ast::Decision& syntax, int id) {
    declare_signature(context, id, Routine::Kind::decision, syntax.parameters);
    check_when_needed(context, id, [&context, &syntax, id] { check_decision(context, syntax, id); });
  });
}

void check_routines(Context& context) {
  for (auto* pendings : {&context.pending_measures, &context.pending_dice, &context.pending_results}) {
    for (auto& entry : *pendings) {
      context.attempt([&] { context.finish(entry.second); });
    }
  }
  check_each<ast::Routine>(context, [&](const ast::Routine& syntax, int id) {
    check_parameter_defaults(context, syntax.parameters, id);
    if (!infers_result(syntax)) {
      check_body(context, syntax, id);
    }
  });
  check_each<ast::Table>(context, [&](const ast::Table& syntax, int id) {
    check_parameter_defaults(context, syntax.keys, id);
    check_table(context, syntax, id);
  });
  check_each<ast::Roll>(
      context, [&](const ast::Roll& syntax, int id) { check_parameter_defaults(context, syntax.parameters, id); });
  check_each<ast::Decision>(
      context, [&](const ast::Decision& syntax, int id) { check_parameter_defaults(context, syntax.parameters, id); });
}

int add_value(Context& context, Named name, const std::vector<int>& parameters, Type result) {
  Routine routine{std::move(name)};
  routine.result = std::move(result);
  routine.vertex = context.dependencies.add(routine.name, routine.span);
  for (const int local : parameters) {
    routine.parameters.push_back({local});
  }
  context.model.routines.push_back(std::move(routine));
  return static_cast<int>(context.model.routines.size()) - 1;
}

Node body_returning(Node value) {
  const Span span = value.span;
  return make_node(Does::block, {}, span, make_node(Does::give_back, {}, span, std::move(value)));
}

Scope scope_within(Context& context, const Routine& routine) {
  Scope scope(context, routine.vertex, routine.kind <= Routine::Kind::table ? "a value" : "");
  for (const Parameter& parameter : routine.parameters) {
    scope.show(parameter.local);
  }
  return scope;
}

}  // namespace drillbook::check
