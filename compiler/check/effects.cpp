#include "compiler/check/effects.h"

#include <algorithm>

#include "compiler/check/declarations.h"
#include "compiler/check/effect_targets.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/check/statements.h"

namespace drillbook::check {
namespace {

class EffectChecker {
 public:
  EffectChecker(Context& context, int rule, const ast::Effect& effect, int needs_field)
      : context_(context), model_(context.model), rule_(model_.rules[rule]), effect_(effect) {
    guard_.rule = rule;
    guard_.for_anyone = effect.for_anyone;
    guard_.needs_field = needs_field;
    guard_.is_optional = effect.is_optional;
    guard_.span = effect.span;
    guard_.layer = effect.layer;
  }

  void operator()(const ast::Modifier& syntax) {
    Routine& target = model_.routines[find_target(context_, rule_, syntax)];
    Scope scope = aim_at(target);
    check_conditions(scope);
    Modifier modifier{guard_, syntax.change, check_amount(scope, syntax, target)};
    for (const ast::Name& name : syntax.overrides) {
      if (!context_.was_removed(name.text)) {
        modifier.overrides.push_back(context_.resolve(name, Names::rule));
      }
    }
    if (!syntax.overrides.empty() && syntax.change != ast::Change::set && syntax.change != ast::Change::finally) {
      refuse(messages::only_settings_override, syntax.overrides.front().span);
    }
    rule_.can_be_bought |= target.kind == Routine::Kind::stat && target.name == "points";
    target.modifiers.push_back(std::move(modifier));
  }

  void operator()(const ast::Trigger& syntax) {
    Routine& target =
        find_routine(context_, syntax.procedure, Routine::Kind::procedure, "a procedure, roll or decision");
    Scope scope = aim_at(target);
    if (syntax.is_after && !target.result.is(Is::nothing)) {
      scope.result_local = show_result(scope, target);
    }
    check_conditions(scope);
    Node body = syntax.lasting.empty() ? check_block(scope, syntax.body, effect_.span) : start_lasting(scope, syntax);
    target.triggers.push_back({guard_, syntax.is_after, scope.changes_result, std::move(body)});
  }

  void operator()(const ast::Reroll& syntax) {
    Routine& target = find_routine(context_, syntax.roll, Routine::Kind::roll, "a roll");
    if (!target.roll) {
      refuse(messages::wrong_kind_of_name, syntax.roll.span, {syntax.roll.text, "a decision", "a roll"});
    }
    Scope scope = aim_at(target);
    show_result(scope, target);
    check_reroll_conditions(scope, target);
    Reroll reroll{guard_};
    reroll.again = syntax.again;
    reroll.body = check_block(scope, syntax.body, effect_.span);
    scope.pure_place = "a reroll's test";
    if (syntax.up_to) {
      reroll.up_to = check_as(scope, syntax.up_to, Is::integer);
    }
    reroll.test = check_die_test(scope, syntax, *target.roll);
    target.roll->rerolls.push_back(std::move(reroll));
  }

  void operator()(const ast::Grant& syntax) {
    if (rule_.record == no_id || !effect_.roles.empty() || effect_.for_anyone) {
      refuse(messages::grant_needs_carrier, effect_.span);
    }
    // Which rule is granted is known only once the grant is checked.
    Scope scope(context_, context_.dependencies.add(rule_.name, effect_.span), "a grant");
    enter_rule(scope, rule_.record);
    guard_.roles = {guard_.self};
    check_conditions(scope);
    Node carry = check_carry(scope, syntax.rule, rule_.record);
    Rule& granted = model_.rules[carry.id];
    context_.dependencies.use(granted.vertex, scope.vertex, effect_.span);
    granted.grants.push_back({guard_, std::move(carry)});
  }

 private:
  void enter_rule(Scope& scope, int record) {
    scope.set_self(record);
    scope.rule = guard_.rule;
    scope.use(rule_.vertex, effect_.span);
    guard_.self = scope.self;
  }

  /// The scope of the effect, with its carrier matched to the target's parameters.
  Scope aim_at(const Routine& target) {
    Scope scope = scope_within(context_, target);
    const bool is_every_units_stat = rule_.record == no_id && target.kind == Routine::Kind::stat;
    const int record = is_every_units_stat ? model_.locals[target.parameters[0].local].type.id : rule_.record;
    enter_rule(scope, record);
    if (rule_.record == no_id && (effect_.for_anyone || !effect_.roles.empty())) {
      refuse(messages::needs_a_carrier, effect_.span, {rule_.name.empty() ? "this" : rule_.name});
    }
    if (record != no_id && !effect_.for_anyone) {
      guard_.roles = find_roles(target, model_.type_of(record));
    }
    return scope;
  }

  std::vector<int> find_roles(const Routine& target, const Type& carrier) const {
    std::vector<int> fitting;
    std::vector<std::string> names;
    for (const Parameter& parameter : target.parameters) {
      if (model_.locals[parameter.local].type.present() == carrier) {
        fitting.push_back(parameter.local);
        names.push_back(model_.locals[parameter.local].name);
      }
    }
    if (fitting.empty()) {
      refuse(messages::no_role_fits, effect_.span, {target.name, model_.records[carrier.id].name});
    }
    if (effect_.roles.empty() && fitting.size() > 1) {
      refuse(messages::role_needed, effect_.span, {target.name, listed(names, "or"), names.front()});
    }
    if (effect_.roles.empty()) {
      return fitting;
    }
    if (target.kind == Routine::Kind::stat) {
      refuse(messages::role_on_stat, effect_.roles.front().span, {target.name, effect_.roles.front().text});
    }
    require_distinct(effect_.roles);
    std::vector<int> roles;
    for (const ast::Name& role : effect_.roles) {
      const auto found = std::find(names.begin(), names.end(), role.text);
      if (found == names.end()) {
        refuse(make_diagnostic(messages::unknown_role, role.span, {role.text, target.name, listed(names, "or")})
                   .suggest(role.text, names));
      }
      roles.push_back(fitting[found - names.begin()]);
    }
    return roles;
  }

  int show_result(Scope& scope, Routine& target) const {
    if (target.result_local == no_id) {
      target.result_local = context_.add_local({"result", target.span}, target.result);
    }
    scope.show(target.result_local);
    return target.result_local;
  }

  void check_conditions(Scope& scope) {
    guard_.when = check_pure_condition(scope, effect_.when, "a 'when'");
    if (effect_.prefer_when && !effect_.is_optional) {
      refuse(messages::preference_without_choice, effect_.prefer_when->span);
    }
    if (effect_.chooser) {
      guard_.chooser = check_chooser(scope);
    }
    const Restore facts(scope.facts);
    guard_.prefer_when = check_pure_condition(scope, effect_.prefer_when, "a preference");
    if (!effect_.once_per.empty()) {
      guard_.used_field =
          context_.add_hidden_field(guard_.rule, Is::truth, context_.resolve(effect_.once_per, Names::period));
    }
    if (!effect_.once_per.empty() || effect_.is_optional) {
      scope.act(effect_.span, "use an ability");
    }
  }

  Node check_chooser(Scope& scope) const {
    if (!effect_.is_optional) {
      refuse(messages::chooser_without_choice, effect_.chooser->span);
    }
    const Restore<std::string> pure(scope.pure_place, "a 'by'");
    Node chooser = check_value(scope, effect_.chooser);
    if (!chooser.type.is(Is::choice) && !chooser.type.is(Is::unit) && !chooser.type.is(Is::record)) {
      refuse_type(scope, chooser, "a player or a unit", chooser.type.present());
    }
    return chooser;
  }

  void check_reroll_conditions(Scope& scope, const Routine& target) {
    try {
      check_conditions(scope);
    } catch (const Refusal& refusal) {
      const bool is_unknown = refusal.diagnostic && refusal.diagnostic->code == messages::unknown_name.code;
      const std::string name(is_unknown ? context_.sources.text(refusal.diagnostic->span) : "");
      if (name == "natural" || name == "modified" || name == "succeeded") {
        refuse(messages::one_die_in_when, refusal.diagnostic->span, {name, target.name});
      }
      throw;
    }
  }

  Node check_amount(Scope& scope, const ast::Modifier& syntax, const Routine& target) const {
    const Type& type = target.result.present();
    const bool is_rounded = target.layering.rounding != ast::Rounding::none;
    if (syntax.change == ast::Change::set || syntax.change == ast::Change::finally) {
      return check_roundable(scope, syntax.value, target.result, is_rounded && syntax.change == ast::Change::set);
    }
    const bool multiplies = syntax.change == ast::Change::multiply;
    if (!type.is_ordered() || (multiplies && type.is(Is::choice))) {
      refuse(messages::not_a_quantity, effect_.span, {target.name, model_.describe(target.result)});
    }
    if (syntax.change == ast::Change::at_least || syntax.change == ast::Change::at_most) {
      return check_as(scope, syntax.value, type);
    }
    Node amount = check_value(scope, syntax.value);
    if (amount.type.is(Is::ratio) && type.is(Is::integer) && !is_rounded) {
      refuse(make_diagnostic(messages::rounding_undeclared, amount.span, {target.name})
                 .also(target.span, "it is declared here"));
    }
    if (amount.type.is(Is::ratio) && (multiplies || type.is(Is::integer))) {
      return amount;
    }
    return coerce(scope, std::move(amount), multiplies || type.is(Is::choice) ? Is::integer : type);
  }

  /// A lasting trigger only raises a flag, and the effects in its braces wait on that flag.
  Node start_lasting(Scope& scope, const ast::Trigger& syntax) {
    const int flag = context_.add_hidden_field(guard_.rule, Is::truth, context_.resolve(syntax.lasting, Names::period));
    for (ast::Effect inner : syntax.effects) {
      inner.layer = effect_.layer;
      context_.attempt([&] { check_effect(context_, guard_.rule, inner, flag); });
    }
    const Span span = effect_.span;
    scope.act(span, "start an effect");
    const auto carrier = rule_.record == no_id ? std::nullopt : std::optional(scope.read_local(scope.self, span));
    return with_id(ast::Change::set, make_node(Does::assign, {}, span, read_field(scope, flag, carrier, span),
                                               literal(Is::truth, span, 1)));
  }

  Node check_die_test(Scope& scope, const ast::Reroll& syntax, const Roll& roll) const {
    for (const int local : {roll.natural_local, roll.modified_local, roll.needed_local, roll.succeeded_local}) {
      if (local != no_id) {
        scope.show(local);
      }
    }
    Node test = literal(Is::truth, effect_.span, 1);
    if (syntax.which != ast::Reroll::Which::all) {
      test = scope.read_local(roll.succeeded_local, effect_.span);
    }
    if (syntax.which == ast::Reroll::Which::failures) {
      test = invert(std::move(test));
    }
    return syntax.where ? combine(scope, ast::Operator::both, std::move(test), check_as(scope, syntax.where, Is::truth),
                                  effect_.span)
                        : std::move(test);
  }

  Context& context_;
  Model& model_;
  Rule& rule_;
  const ast::Effect& effect_;
  Guard guard_;
};

}  // namespace

void check_effect(Context& context, int rule, const ast::Effect& effect, int needs_field) {
  std::visit(EffectChecker(context, rule, effect, needs_field), effect.action);
}

}  // namespace drillbook::check
