// Who carries a rule, and when its effects apply.
#include <algorithm>

#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

Value has_in_any_way(Lowering& l, const check::Rule& rule, const Value& unit) {
  Value has = word_value(Is::truth, was_given(l, rule, unit));
  for (const check::Grant& grant : rule.grants) {
    const Bind self(l, grant.guard.self, unit);
    under_guard(l, grant.guard, [&](std::size_t /*occasion*/) {
      l.build.copy(has.word(), 1);
      probe(l, {Probe::Kind::fires, &grant.guard});
    });
  }
  return has;
}

Operand evaluate_test(Lowering& l, const check::Guard& guard, Why if_false, const Node& condition) {
  return skip_unless_true(l, evaluate_word(l, condition), guard, if_false, condition);
}

Operand player_agrees(Lowering& l, const check::Guard& guard, const Value& carrier) {
  const Operand preferred = guard.prefer_when ? evaluate_test(l, guard, Why::declined, *guard.prefer_when) : 1;
  const ir::VariableId agrees = l.build.fresh();
  l.build.emit(ir::Choose{agrees, chooser_of(l, guard.chooser ? evaluate(l, *guard.chooser) : carrier), 2, preferred});
  return agrees;
}

/// Each condition is evaluated only if those before it hold.
void when_all(Lowering& l, const std::vector<std::function<Operand()>>& conditions, const Emit& body,
              std::size_t first = 0) {
  if (first == conditions.size()) {
    body();
  } else {
    l.build.when(conditions[first](), [&] { when_all(l, conditions, body, first + 1); });
  }
}

void for_carrier(Lowering& l, const check::Guard& guard, const Value& carrier, const GuardOptions& options,
                 const Emit& body) {
  const Bind self(l, guard.self, carrier);
  const auto flag = [&](int field) { return load_field(l, field, carrier.word()).word(); };
  const bool is_carried = l.model.rules[guard.rule].record != no_id;
  const bool is_in_earnest = !options.only_asks;
  const Why unready = guard.needs_field == l.model.rules[guard.rule].bought_field ? Why::not_bought : Why::not_lasting;
  when_all(
      l,
      {[&] { return is_carried ? skip_unless_carried(l, has_rule(l, guard.rule, carrier), guard) : 1; },
       [&] { return guard.needs_field != no_id ? skip_unless(l, flag(guard.needs_field), guard, unready) : 1; },
       [&] {
         return guard.used_field != no_id ? skip_unless(l, l.build.invert(flag(guard.used_field)), guard, Why::used_up)
                                          : 1;
       },
       [&] { return !options.ignores_when && guard.when ? evaluate_test(l, guard, Why::when_false, *guard.when) : 1; },
       [&] { return options.also ? options.also() : 1; },
       [&] { return is_in_earnest && guard.is_optional ? player_agrees(l, guard, carrier) : 1; }},
      [&] {
        if (is_in_earnest && guard.used_field != no_id) {
          store_field(l, guard.used_field, carrier.word(), word_value(Is::truth, 1));
        }
        body();
      });
}

}  // namespace

Operand was_given(Lowering& l, const check::Rule& rule, const Value& unit) {
  const Operand given = load_field(l, rule.carried_field, unit.word()).word();
  for (const auto& [period, field] : rule.lent_fields) {
    l.build.copy(given, l.build.either(given, load_field(l, field, unit.word()).word()));
  }
  return given;
}

Operand has_rule(Lowering& l, int rule, const Value& unit) {
  if (!is_in_play(l, rule)) {
    return 0;
  }
  const check::Rule& tested = l.model.rules[rule];
  rest_on(l, tested);
  if (tested.grants.empty() && tested.lent_fields.empty()) {
    return load_field(l, tested.carried_field, unit.word()).word();
  }
  return call_shared(l, FunctionKind::has_rule, rule, "has " + tested.name, {unit},
                     [&](const std::vector<Value>& given) { return has_in_any_way(l, tested, given[0]); })
      .word();
}

Operand chooser_of(Lowering& l, const Value& owner) {
  if (l.job != check::Job::Kind::battle) {
    return 0;
  }
  if (owner.type.is(Is::choice)) {
    return owner.word();
  }
  const bool has_fields = owner.type.is(Is::unit) || owner.type.is(Is::record);
  const int own = has_fields ? l.model.find_field(l.model.records[owner.type.id].fields, "player") : no_id;
  if (own != no_id && l.model.fields[own].type.is(Is::choice)) {
    return read_field(l, own, owner).word();
  }
  const int active = l.model.find_field(l.model.game_fields, "active_player");
  return active != no_id && l.model.fields[active].type.is(Is::choice) ? load_field(l, active, 0).word() : 0;
}

std::size_t occasions_of(const check::Guard& guard) { return std::max<std::size_t>(guard.roles.size(), 1); }

void under_guard(Lowering& l, const check::Guard& guard, const std::function<void(std::size_t)>& body,
                 const GuardOptions& options) {
  if (!is_in_play(l, guard.rule)) {
    return;
  }
  const check::Rule& rule = l.model.rules[guard.rule];
  rest_on(l, rule);
  const At at(l, guard.span);
  if (guard.for_anyone) {
    l.found.listed_records.insert(rule.record);
    l.build.count(0, l.build.subtract(unit_count(l, rule.record), 1), [&](Operand unit, ir::Label found) {
      for_carrier(l, guard, word_value(l.model.type_of(rule.record), unit), options, [&] {
        body(0);
        l.build.leave(found);
      });
    });
  } else if (guard.roles.empty()) {
    for_carrier(l, guard, word_value(Is::integer, 0), options, [&] { body(0); });
  }
  for (std::size_t occasion = 0; occasion < guard.roles.size(); ++occasion) {
    const Value role = l.frame.locals.at(guard.roles[occasion]).value;
    const bool is_optional = role.type.is(Is::optional);
    l.build.when(is_optional ? role.word() : 1,
                 [&] { for_carrier(l, guard, is_optional ? payload(role) : role, options, [&] { body(occasion); }); });
  }
}

}  // namespace drillbook::lower
