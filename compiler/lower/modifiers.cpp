// Weaves a value's modifiers round it, layer by layer.
#include <algorithm>

#include "compiler/lower/audit.h"
#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

using ast::Change;
using Op = ast::Operator;
using Modifiers = std::vector<const check::Modifier*>;

/// One occasion of an `=` or `finally =`.
struct Setting {
  const check::Modifier* modifier;
  Operand is_in_force;
  Value value;
  Operand wins;
};

class Weaver {
 public:
  Weaver(Lowering& l, const check::Routine& routine) : l_(l), build_(l.build), routine_(routine), audit_(l, routine) {}

  Value weave(const std::function<Value()>& base) {
    note(l_, Remark::Kind::working, routine_.span);
    const Value start = starting_value(base);
    const bool is_optional = start.type.is(Is::optional);
    is_present_ = is_optional ? start.word() : 1;
    const Value first = is_optional ? payload(start) : start;
    Value number = first;
    if (routine_.layering.multiplied_first) {
      number = rounded(added(rounded(multiplied(number))));
    } else {
      number = rounded(multiplied(added(number)));
    }
    bound(number, Change::at_least, Op::less, "at least ");
    bound(number, Change::at_most, Op::greater, "at most ");
    Value result = number;
    if (is_optional) {
      result.type = routine_.result;
      result.parts.insert(result.parts.begin(), is_present_);
    }
    settle(Change::finally, result);
    audit_.judge(first);
    tell_result(result);
    return result;
  }

 private:
  Modifiers in_play(std::initializer_list<Change> changes) const {
    Modifiers modifiers;
    for (const check::Modifier& modifier : routine_.modifiers) {
      if (is_in_play(l_, modifier.guard.rule) &&
          std::find(changes.begin(), changes.end(), modifier.change) != changes.end()) {
        modifiers.push_back(&modifier);
      }
    }
    return modifiers;
  }

  /// The type, widened to a ratio if any of the modifiers gives one.
  Type wide_enough(const Type& type, const Modifiers& modifiers) const {
    const bool widens = type.present().is(Is::integer) &&
                        std::any_of(modifiers.begin(), modifiers.end(),
                                    [](const auto* each) { return each->value.type.present().is(Is::ratio); });
    return !widens ? type : type.is(Is::optional) ? check::optional_of(Is::ratio) : Is::ratio;
  }

  void tell_step(const check::Modifier& modifier, Phrase phrase, Operand matters = 1) const {
    if (l_.narrates) {
      phrase.emplace_back(" " + l_.model.rules[modifier.guard.rule].title);
      build_.when(matters, [&] { note(l_, Remark::Kind::step, modifier.guard.span, phrase); });
    }
  }

  void probe_step(const check::Modifier& modifier, const Value& amount, const Value& total) const {
    probe(l_, {Probe::Kind::fires, &modifier.guard}, {amount, total});
  }

  Operand differ(const Value& left, const Value& right) const {
    return l_.narrates ? compare(l_, Op::not_equal, left, right) : 0;
  }

  Value starting_value(const std::function<Value()>& base) {
    Value start = fresh(l_, wide_enough(base_type(routine_), in_play({Change::set})));
    build_.when(build_.invert(settle(Change::set, start)), [&] {
      const Value value = base();
      note(l_, Remark::Kind::base, routine_.span, {value});
      probe(l_, {Probe::Kind::starts_at}, {value});
      assign(l_, start, convert(l_, value, start.type));
    });
    return start;
  }

  Value added(const Value& number) {
    const Modifiers modifiers = in_play({Change::add, Change::subtract});
    // An enum stops at its ends, so its steps are summed first: their order must not matter.
    const bool steps = number.type.is(Is::choice);
    Value sum = hold(l_, steps ? zero(l_, Is::integer) : convert(l_, number, wide_enough(number.type, modifiers)));
    for (const check::Modifier* modifier : modifiers) {
      apply(*modifier, [&](const Value& amount) {
        assign(l_, sum, combine(l_, check::operator_of(modifier->change), hold(l_, sum), amount));
        tell_sum(*modifier, amount);
        probe_step(*modifier, amount, steps && explains(l_) ? combine(l_, Op::add, number, sum) : sum);
      });
    }
    return steps ? hold(l_, combine(l_, Op::add, number, sum)) : sum;
  }

  void tell_sum(const check::Modifier& modifier, const Value& amount) const {
    if (l_.narrates) {
      const Value none = zero(l_, amount.type);
      const Value change = combine(l_, check::operator_of(modifier.change), none, amount);
      tell_step(modifier, {"+", change}, compare(l_, Op::greater, change, none));
      tell_step(modifier, {change}, compare(l_, Op::less, change, none));
    }
  }

  Value multiplied(const Value& number) {
    const Modifiers modifiers = in_play({Change::multiply});
    Value product = hold(l_, convert(l_, number, wide_enough(number.type, modifiers)));
    for (const check::Modifier* modifier : modifiers) {
      apply(*modifier, [&](const Value& factor) {
        assign(l_, product, combine(l_, Op::multiply, hold(l_, product), factor));
        tell_step(*modifier, {"times ", factor, " for"});
        probe_step(*modifier, factor, product);
      });
    }
    return product;
  }

  Value rounded(const Value& number) const {
    const bool rounds = number.type.is(Is::ratio) && routine_.result.present().is(Is::integer);
    Value result = rounds ? hold(l_, round(l_, routine_.layering.rounding, number)) : number;
    if (rounds && explains(l_)) {
      probe_when(l_, build_.less(1, number.parts[1]), {Probe::Kind::rounds}, {result});
    }
    return result;
  }

  void bound(const Value& number, Change change, Op breaks, const std::string& words) {
    for (const check::Modifier* modifier : in_play({change})) {
      apply(*modifier, [&](const Value& limit) {
        build_.when(
            compare(l_, breaks, number, limit),
            [&] {
              assign(l_, number, limit);
              tell_step(*modifier, {words, limit, " for"});
              probe_step(*modifier, limit, number);
            },
            [&] {
              probe(l_, {Probe::Kind::skips, &modifier->guard, Why::within_cap},
                    {number, " is already " + words, limit});
            });
      });
    }
  }

  /// Arithmetic leaves none alone.
  void apply(const check::Modifier& modifier, const std::function<void(const Value&)>& use) {
    audit_.expect(modifier);
    build_.when(skip_unless(l_, is_present_, modifier.guard, Why::value_is_none), [&] {
      under_guard(l_, modifier.guard, [&](std::size_t occasion) {
        const Value amount = evaluate(l_, modifier.value);
        audit_.record(occasion, amount);
        use(amount);
      });
    });
  }

  std::vector<Setting> gather(Change change, const Type& type) {
    std::vector<Setting> settings;
    for (const check::Modifier* modifier : in_play({change})) {
      const std::size_t first = settings.size();
      for (std::size_t i = 0; i < occasions_of(modifier->guard); ++i) {
        settings.push_back({modifier, build_.hold(0), hold(l_, zero(l_, type))});
      }
      under_guard(l_, modifier->guard, [&](std::size_t occasion) {
        build_.copy(settings[first + occasion].is_in_force, 1);
        assign(l_, settings[first + occasion].value, convert(l_, evaluate(l_, modifier->value), type));
        probe(l_, {Probe::Kind::offers, &modifier->guard});
      });
    }
    for (Setting& setting : settings) {
      setting.wins = setting.is_in_force;
      for (const Setting& rival : settings) {
        const std::vector<int>& beaten = rival.modifier->overrides;
        if (rival.modifier != setting.modifier &&
            std::find(beaten.begin(), beaten.end(), setting.modifier->guard.rule) != beaten.end()) {
          setting.wins = build_.both(setting.wins, build_.invert(rival.is_in_force));
          if (l_.probes != nullptr) {
            probe_when(l_, build_.both(setting.is_in_force, rival.is_in_force),
                       {Probe::Kind::skips, &setting.modifier->guard, Why::overridden, &rival.modifier->guard});
          }
        }
      }
    }
    return settings;
  }

  void refuse_conflict(const Setting& earlier, const Setting& later) {
    const At at(l_, later.modifier->guard.span);
    const std::string& earlier_name = l_.model.rules[earlier.modifier->guard.rule].name;
    build_.when(build_.both(earlier.wins, compare(l_, Op::not_equal, earlier.value, later.value)), [&] {
      fail(l_, messages::modifiers_conflict,
           {routine_.name, l_.model.rules[later.modifier->guard.rule].name, later.value, earlier_name, earlier.value},
           {{earlier.modifier->guard.span, earlier_name + " sets it here"}});
    });
  }

  /// Gives the variables the value of the setting in force, and tells whether there is one.
  Operand settle(Change change, const Value& variables) {
    const std::vector<Setting> settings = gather(change, variables.type);
    const bool is_final = change == Change::finally ||
                          std::all_of(routine_.modifiers.begin(), routine_.modifiers.end(),
                                      [](const check::Modifier& each) { return each.change == Change::set; });
    Operand any = 0;
    for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
      build_.when(setting->wins, [&] {
        std::for_each(settings.begin(), setting, [&](const Setting& earlier) { refuse_conflict(earlier, *setting); });
        tell_step(*setting->modifier, is_final ? Phrase{"set by"} : Phrase{"set to ", setting->value, " by"},
                  change == Change::set ? 1 : differ(variables, setting->value));
        assign(l_, variables, setting->value);
        probe_step(*setting->modifier, setting->value, variables);
      });
      if (change == Change::finally) {
        audit_.record_final(*setting->modifier, setting->wins);
      }
      any = build_.either(any, setting->wins);
    }
    return any;
  }

  void tell_result(const Value& result) const {
    Phrase phrase{routine_.title + " is ", result};
    for (const check::Parameter& parameter : routine_.parameters) {
      const Value& given = l_.frame.locals.at(parameter.local).value;
      if (routine_.kind == check::Routine::Kind::stat && given.type.is(Is::unit)) {
        phrase.insert(phrase.begin(), {given, ": "});
      } else if (l_.model.locals[parameter.local].name == "natural") {
        phrase.insert(phrase.begin(), {"for a natural ", given, ", "});
      }
    }
    note(l_, Remark::Kind::worked, routine_.span, phrase);
  }

  Lowering& l_;
  Builder& build_;
  const check::Routine& routine_;
  Audit audit_;
  Operand is_present_ = 1;
};

}  // namespace

Type base_type(const check::Routine& routine) {
  if (!routine.body_gives_ratio) {
    return routine.result;
  }
  return routine.result.is(Is::optional) ? check::optional_of(Is::ratio) : Is::ratio;
}

bool has_modifiers_in_play(const Lowering& l, const check::Routine& routine) {
  return std::any_of(routine.modifiers.begin(), routine.modifiers.end(),
                     [&](const check::Modifier& modifier) { return is_in_play(l, modifier.guard.rule); });
}

Value apply_modifiers(Lowering& l, const check::Routine& routine, const std::function<Value()>& base) {
  return has_modifiers_in_play(l, routine) || routine.body_gives_ratio ? Weaver(l, routine).weave(base) : base();
}

}  // namespace drillbook::lower
