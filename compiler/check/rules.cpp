// Rules as wholes: their costs and conditions, and how their effects stand with each other.
#include <algorithm>

#include "compiler/check/constants.h"
#include "compiler/check/declarations.h"
#include "compiler/check/effects.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

/// A cost is a modifier of `points` that waits for the rule to be bought.
void check_cost(Context& context, int id, const ast::Expr& cost) {
  const Rule& rule = context.model.rules[id];
  const Record& carrier = context.model.records[rule.record];
  if (context.model.find_field(carrier.fields, "points") == no_id) {
    refuse(messages::needs_points, cost->span, {carrier.name});
  }
  ast::Effect effect{ast::Modifier{{"self", cost->span}, {"points", cost->span}, ast::Change::add, cost}};
  effect.span = cost->span;
  check_effect(context, id, effect, rule.bought_field);
}

void check_rule(Context& context, const ast::Rule& syntax, int id) {
  Rule& rule = context.model.rules[id];
  rule.can_be_bought = syntax.kind == ast::Rule::Kind::option || syntax.kind == ast::Rule::Kind::profile;
  if (syntax.costs) {
    context.attempt([&] { check_cost(context, id, syntax.costs); });
  }
  for (const ast::Condition& condition : syntax.only_if) {
    context.attempt([&] {
      Scope scope(context, rule.conditions_vertex);
      scope.set_self(rule.record);
      scope.rule = id;
      Node message = check_message(scope, condition.message, condition.test->span);
      rule.conditions.push_back({*check_pure_condition(scope, condition.test, "an 'only if'"), std::move(message)});
    });
  }
  for (const ast::Effect& effect : syntax.effects) {
    context.attempt([&] { check_effect(context, id, effect); });
  }
}

void check_category(Context& context, const ast::Category& syntax, Category& category) {
  if (syntax.most_per_unit) {
    category.most_per_unit = fixed_integer(context, syntax.most_per_unit);
  }
  if (syntax.each_most_per_army) {
    category.each_most_per_army = fixed_integer(context, syntax.each_most_per_army);
  }
}

bool overrides(const Modifier& winner, const Modifier& loser) {
  return &winner != &loser && winner.change == loser.change &&
         std::find(winner.overrides.begin(), winner.overrides.end(), loser.guard.rule) != winner.overrides.end();
}

/// Takes away, again and again, the settings that nothing overrides. What is left is a circle.
void refuse_override_circle(const Routine& routine, std::vector<const Modifier*> settings) {
  std::erase_if(settings, [](const Modifier* each) { return each->overrides.empty(); });
  for (std::size_t before = 0; before != settings.size();) {
    before = settings.size();
    const std::vector<const Modifier*> rivals = settings;
    std::erase_if(settings, [&](const Modifier* each) {
      return std::none_of(rivals.begin(), rivals.end(),
                          [&](const Modifier* rival) { return overrides(*rival, *each); });
    });
  }
  if (!settings.empty()) {
    refuse(make_diagnostic(messages::override_circle, settings.back()->guard.span, {routine.name})
               .also(settings.front()->guard.span, "this is in the circle too"));
  }
}

/// Two that are always in force with different fixed values need no run to show the conflict.
void refuse_certain_conflict(const Model& model, const Routine& routine, const std::vector<const Modifier*>& settings) {
  const Modifier* first = nullptr;
  for (const Modifier* each : settings) {
    const Guard& guard = each->guard;
    if (model.rules[guard.rule].record != no_id || guard.when || guard.needs_field != no_id ||
        !each->value.is(Does::literal) || std::any_of(settings.begin(), settings.end(), [&](const Modifier* rival) {
          return overrides(*rival, *each);
        })) {
      continue;
    }
    if (first != nullptr &&
        (first->value.numerator != each->value.numerator || first->value.denominator != each->value.denominator)) {
      const std::string& rival = model.rules[first->guard.rule].name;
      refuse(
          make_diagnostic(messages::certain_conflict, guard.span, {model.rules[guard.rule].name, rival, routine.name})
              .also(first->guard.span, rival + " sets it here"));
    }
    first = each;
  }
}

void check_settings(Context& context, const Routine& routine, ast::Change change) {
  std::vector<const Modifier*> settings;
  for (const Modifier& modifier : routine.modifiers) {
    if (modifier.change == change) {
      settings.push_back(&modifier);
    }
  }
  for (const Modifier* setting : settings) {
    for (const int rule : setting->overrides) {
      if (std::none_of(settings.begin(), settings.end(),
                       [&](const Modifier* other) { return other != setting && other->guard.rule == rule; })) {
        context.diagnostics.report(messages::overrides_nothing, setting->guard.span,
                                   {context.model.rules[rule].name, routine.name});
      }
    }
  }
  context.attempt([&] {
    refuse_override_circle(routine, settings);
    refuse_certain_conflict(context.model, routine, settings);
  });
}

void put_in_order(Routine& routine) {
  std::stable_sort(routine.triggers.begin(), routine.triggers.end(), [](const Trigger& left, const Trigger& right) {
    return std::pair(!left.changes_result, left.guard.layer) < std::pair(!right.changes_result, right.guard.layer);
  });
  if (routine.roll) {
    std::stable_sort(routine.roll->rerolls.begin(), routine.roll->rerolls.end(),
                     [](const Reroll& left, const Reroll& right) {
                       return std::pair(left.guard.is_optional, left.guard.layer) <
                              std::pair(right.guard.is_optional, right.guard.layer);
                     });
  }
}

}  // namespace

void check_categories(Context& context) {
  check_each<ast::Category>(context, [&](const ast::Category& syntax, int id) {
    check_category(context, syntax, context.model.categories[id]);
  });
}

void check_rules(Context& context) {
  check_each<ast::Rule>(context, [&](const ast::Rule& syntax, int id) { check_rule(context, syntax, id); });
  for (Routine& routine : context.model.routines) {
    check_settings(context, routine, ast::Change::set);
    check_settings(context, routine, ast::Change::finally);
    put_in_order(routine);
  }
}

}  // namespace drillbook::check
