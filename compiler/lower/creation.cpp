// Making records and units, and giving and taking their rules.
#include <algorithm>

#include "compiler/lower/amendments.h"
#include "compiler/lower/entries.h"
#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

Value truth(bool value) { return word_value(Is::truth, value ? 1 : 0); }

std::vector<int> fields_in_play(const Lowering& l, int record) {
  std::vector<int> fields = l.model.records[record].all_fields;
  std::erase_if(fields, [&](int field) { return !is_in_play(l, l.model.fields[field].rule); });
  return fields;
}

/// What a new unit's column holds: the default, unless that must wait to look at the unit.
Value blank_cell(Lowering& l, int field) {
  return l.model.fields[field].default_reads_self ? zero(l, column_of(l, field).type.item()) : default_of(l, field, {});
}

Value blank_unit(Lowering& l, int record) {
  return call_shared(l, FunctionKind::new_unit, record, "new " + l.model.records[record].name, {},
                     [&](const auto& /*none*/) {
                       std::vector<std::pair<int, Value>> starts;
                       for (const int field : fields_in_play(l, record)) {
                         starts.emplace_back(field, blank_cell(l, field));
                       }
                       Value unit = word_value(l.model.type_of(record), unit_count(l, record));
                       for (const auto& [field, value] : starts) {
                         append_item(l, column_of(l, field), value);
                       }
                       l.frame.activity.made_records.insert(record);
                       return unit;
                     });
}

Value row_unit(Lowering& l, int row) {
  const check::Unit& printed = l.model.units[row];
  rest_on(l, printed);
  if (printed.army != no_id) {
    rest_on(l, l.model.armies[printed.army]);
  }
  return call_shared(l, FunctionKind::row_unit, row, printed.name, {}, [&](const auto& /*none*/) {
    Value unit = blank_unit(l, printed.record);
    fill_from_row(l, printed, unit);
    return unit;
  });
}

/// Works out the state that depends on the unit itself. A rule with parameters must be carried first.
void start_state(Lowering& l, const Value& unit, const std::function<bool(int field)>& is_wanted) {
  for (const int field : fields_in_play(l, unit.type.id)) {
    const check::Field& each = l.model.fields[field];
    if (each.is_state && each.default_reads_self && is_wanted(field)) {
      const bool needs_carrying = each.rule != no_id && !l.model.rules[each.rule].parameters.empty();
      l.build.when(needs_carrying ? has_rule(l, each.rule, unit) : 1,
                   [&] { store_field(l, field, unit.word(), default_of(l, field, unit)); });
    }
  }
}

void require_conditions(Lowering& l, const Node& carry, const Value& unit) {
  const check::Rule& rule = l.model.rules[carry.id];
  const Bind self(l, l.model.records[rule.record].self, unit);
  for (const check::Condition& condition : rule.conditions) {
    l.build.when(l.build.invert(evaluate_word(l, condition.test)), [&] {
      const At at(l, carry.span);
      catch_refusal(l, condition.message);
      Phrase phrase = condition.message.children.empty()
                          ? Phrase{"it is only for units where " + words_at(l, condition.test.span)}
                          : phrase_of(l, condition.message);
      phrase.insert(phrase.begin(), {unit, " cannot take " + rule.title + ": "});
      fail_saying(l, messages::rule_not_allowed, phrase, {{condition.test.span, "the rule says so here"}});
    });
  }
}

/// A unit that is given a name of its own has it in every profile.
void keep_given_name(Lowering& l, const Entries& entries, const Value& unit) {
  const int name = l.model.records[unit.type.id].name_field;
  for (const auto& [profile, field] : l.model.fields[name].in_profile) {
    if (entries.settings.contains(name) && is_in_play(l, profile)) {
      store_field(l, field, unit.word(), zero(l, l.model.fields[field].type));
    }
  }
}

Value create_unit(Lowering& l, const Node& creation, const Entries& entries) {
  const Unprobed quiet(l, explains(l));
  const int row = creation.id;
  Value unit = row == no_id ? blank_unit(l, creation.type.id) : row_unit(l, row);
  for (const Node* carry : entries.carries) {
    const check::Rule& rule = l.model.rules[carry->id];
    if (rule.bought_field != no_id) {
      const Operand is_new = l.build.invert(load_field(l, rule.carried_field, unit.word()).word());
      store_field(l, rule.bought_field, unit.word(), word_value(Is::truth, is_new));
    }
  }
  apply_entries(l, entries, unit.word());
  keep_given_name(l, entries, unit);
  if (row == no_id) {
    amend_rowless(l, unit);
  }
  start_state(l, unit, [&](int field) {
    const auto sets_it = [&](const Node& entry) { return entry.is(Does::setting) && entry.id == field; };
    return !entries.settings.contains(field) &&
           (row == no_id ||
            std::none_of(l.model.units[row].entries.begin(), l.model.units[row].entries.end(), sets_it));
  });
  for (const Node* carry : entries.carries) {
    if (carry->span.file != l.list_file) {
      require_conditions(l, *carry, unit);
    }
  }
  return unit;
}

Value create_record(Lowering& l, const Type& type, const Entries& entries) {
  const check::Record& record = l.model.records[type.id];
  std::map<int, Value> known = entries.settings;
  const auto assemble = [&] {
    Value value{type};
    for (const int field : record.fields) {
      const Value part = known.contains(field) ? known[field] : zero(l, l.model.fields[field].type);
      value.parts.insert(value.parts.end(), part.parts.begin(), part.parts.end());
    }
    return record.fields.empty() ? zero(l, type) : value;
  };
  for (const int field : record.all_fields) {
    if (!known.contains(field)) {
      Value value = default_of(l, field, l.model.fields[field].default_reads_self ? assemble() : Value());
      known[field] = std::move(value);
    }
  }
  return assemble();
}

/// Puts back the default of each parameter that is not given, which an earlier spell of carrying may have changed.
void restore_parameters(Lowering& l, int rule, Operand unit, const Entries& given) {
  for (const int field : l.model.rules[rule].parameters) {
    if (l.model.fields[field].has_default && !given.settings.contains(field)) {
      const Value cell = blank_cell(l, field);
      set_item(l, column_of(l, field), unit, cell);
      note_holder(l, cell.type, Activity::shared_state);
    }
  }
}

void leave_other_profiles(Lowering& l, int profile, const Value& unit) {
  const check::Rule& rule = l.model.rules[profile];
  l.build.when(l.build.invert(load_field(l, rule.available_field, unit.word()).word()),
               [&] { fail(l, messages::lacks_profile, {unit, rule.name}); });
  for (const int other : l.reach.rules) {
    if (other != profile && l.model.rules[other].record == rule.record &&
        l.model.rules[other].available_field != no_id) {
      take_rule_away(l, other, unit.word());
    }
  }
}

}  // namespace

Value create(Lowering& l, const Node& creation) {
  rest_on(l, l.model.records[creation.type.id]);
  const Entries entries = evaluate_entries(l, creation.children);
  return creation.type.is(Is::unit) ? create_unit(l, creation, entries) : create_record(l, creation.type, entries);
}

void forget_units(Lowering& l, int record, Operand kept) {
  call_shared(l, FunctionKind::forget_units, record, "forget " + l.model.records[record].name,
              {word_value(Is::integer, kept)}, [&](const std::vector<Value>& given) {
                for (const int field : fields_in_play(l, record)) {
                  truncate(l, column_of(l, field), given[0].word());
                }
                return Value();
              });
}

void run_gain(Lowering& l, const Node& gain) {
  const Value unit = evaluate(l, gain[0]);
  const int rule = gain[1].id;
  Entries entries;
  evaluate_entry(l, gain[1], entries);
  if (l.model.rules[rule].available_field != no_id) {
    leave_other_profiles(l, rule, unit);
  }
  const Operand is_new = l.build.invert(has_rule(l, rule, unit));
  for (const auto& [field, value] : entries.settings) {
    store_field(l, field, unit.word(), value);
    note_holder(l, value.type, Activity::shared_state);
  }
  store_field(l, gain.id, unit.word(), truth(true));
  l.build.when(is_new, [&] {
    note(l, Remark::Kind::line, gain.span, {unit, " gains " + l.model.rules[rule].title});
    restore_parameters(l, rule, unit.word(), entries);
    const auto is_its = [&](int field) { return l.model.fields[field].rule == rule; };
    start_state(l, unit, is_its);
    for (const int field : fields_in_play(l, unit.type.id)) {
      if (is_its(field) && l.model.fields[field].is_state) {
        note_holder(l, l.model.fields[field].type, Activity::shared_state);
      }
    }
  });
}

void take_rule_away(Lowering& l, int rule, Operand unit) {
  if (!is_in_play(l, rule)) {
    return;
  }
  store_field(l, l.model.rules[rule].carried_field, unit, truth(false));
  for (const auto& [period, field] : l.model.rules[rule].lent_fields) {
    store_field(l, field, unit, truth(false));
  }
  restore_parameters(l, rule, unit, {});
}

Operand can_take(Lowering& l, int rule, const Value& unit) {
  const check::Rule& wanted = l.model.rules[rule];
  const Bind self(l, l.model.records[wanted.record].self, unit);
  const ir::VariableId can =
      l.build.hold(wanted.available_field == no_id ? 1 : load_field(l, wanted.available_field, unit.word()).word());
  for (const check::Condition& condition : wanted.conditions) {
    l.build.when(can, [&] { l.build.copy(can, evaluate_word(l, condition.test)); });
  }
  return can;
}

}  // namespace drillbook::lower
