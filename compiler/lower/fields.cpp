// Where fields are kept, and what they start as.
#include <algorithm>

#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

/// A parameter of a rule that was not given to the unit itself, but granted by another rule.
void read_granted_parameter(Lowering& l, int field, const Value& unit, const Value& result) {
  const check::Rule& rule = l.model.rules[l.model.fields[field].rule];
  for (const check::Grant& grant : rule.grants) {
    for (const Node& setting : grant.carry.children) {
      if (setting.id != field || !is_in_play(l, grant.guard.rule)) {
        continue;
      }
      const Bind self(l, grant.guard.self, unit);
      l.build.when(l.build.invert(was_given(l, rule, unit)), [&] {
        under_guard(l, grant.guard, [&](std::size_t /*occasion*/) { assign(l, result, evaluate(l, setting[0])); });
      });
    }
  }
}

/// Whether the default may read a parameter that only the carriers of its rule have.
bool needs_argument(const check::Model& model, const check::Field& field) {
  return field.default_reads_self && field.rule != no_id &&
         std::ranges::any_of(model.rules[field.rule].parameters,
                             [&](int parameter) { return !model.fields[parameter].has_default; });
}

void reset(Lowering& l, int field) {
  const check::Field& state = l.model.fields[field];
  if (state.record == no_id) {
    store_field(l, field, 0, default_of(l, field, {}));
    return;
  }
  l.build.repeat(unit_count(l, state.record), [&](Operand index) {
    const Value unit = word_value(l.model.type_of(state.record), index);
    l.build.when(
        needs_argument(l.model, state) ? has_rule(l, state.rule, unit) : 1,
        [&] { store_field(l, field, index, default_of(l, field, unit)); },
        [&] { store_field(l, field, index, zero(l, state.type)); });
  });
}

}  // namespace

bool is_in_play(const Lowering& l, int rule) {
  return rule == no_id || l.model.rules[rule].record == no_id || l.reach.rules.contains(rule);
}

const Value& column_of(Lowering& l, int field) {
  if (!l.columns.contains(field)) {
    const check::Field& kept = l.model.fields[field];
    if (!is_in_play(l, kept.rule)) {
      l.found.rules.insert(kept.rule);
    }
    const Type type = kept.follows_default() ? Type(Is::optional, kept.type) : kept.type;
    l.columns[field] = fresh(l, kept.record == no_id ? type : check::list_of(type), ir::Lifetime::global);
  }
  return l.columns.at(field);
}

Value load_field(Lowering& l, int field, Operand owner) {
  const Value& column = column_of(l, field);
  return l.model.fields[field].record == no_id ? hold(l, column) : item_at(l, column, owner);
}

void store_field(Lowering& l, int field, Operand owner, const Value& value) {
  const check::Field& kept = l.model.fields[field];
  if (kept.record == no_id) {
    assign(l, column_of(l, field), value);
  } else {
    set_item(l, column_of(l, field), owner, kept.follows_default() ? wrap(value) : value);
  }
}

Value read_printed(Lowering& l, int field, const Value& owner) {
  const check::Field& read = l.model.fields[field];
  if (owner.type.is(Is::record)) {
    const std::vector<int>& fields = l.model.records[read.record].fields;
    return part_of(l.model, owner, static_cast<int>(std::find(fields.begin(), fields.end(), field) - fields.begin()));
  }
  const Value kept = load_field(l, field, owner.word());
  Value result = read.follows_default() ? payload(kept) : kept;
  if (read.follows_default()) {
    l.build.when(l.build.invert(kept.word()), [&] { assign(l, result, default_of(l, field, owner)); });
  }
  for (const auto& entry : read.in_profile) {
    if (is_in_play(l, entry.first)) {
      const Value other = load_field(l, entry.second, owner.word());
      l.build.when(l.build.both(other.word(), has_rule(l, entry.first, owner)), [&] {
        assign(l, result, payload(other));
        probe(l, {.kind = Probe::Kind::finds, .id = entry.first});
      });
    }
  }
  if (read.rule != no_id) {
    read_granted_parameter(l, field, owner, result);
  }
  return result;
}

Value read_field(Lowering& l, int field, const Value& owner) {
  const check::Field& read = l.model.fields[field];
  if (read.stat != no_id) {
    return call_routine(l, read.stat, {owner});
  }
  return read.is_state ? load_field(l, field, owner.word()) : read_printed(l, field, owner);
}

Value default_of(Lowering& l, int field, const Value& owner) {
  const check::Field& read = l.model.fields[field];
  if (!read.initial) {
    return zero(l, read.type);
  }
  const Bind self(l, read.record == no_id ? no_id : l.model.records[read.record].self, owner);
  return evaluate(l, *read.initial);
}

Operand unit_count(Lowering& l, int record) { return size_of(l, column_of(l, l.model.records[record].row_field)); }

void start_game(Lowering& l) {
  const Unprobed quiet(l, explains(l));
  for (const int field : l.model.game_fields) {
    reset(l, field);
  }
}

void end_period(Lowering& l, int period) {
  rest_on(l, l.model.periods[period]);
  call_shared(
      l, FunctionKind::end_period, period, "end " + l.model.periods[period].name, {}, [&](const auto& /*none*/) {
        const std::vector<int>& ending = l.model.periods[period].contains;
        const auto reset_those_ending = [&](const std::vector<int>& fields) {
          for (const int field : fields) {
            const check::Field& each = l.model.fields[field];
            if (is_in_play(l, each.rule) && std::find(ending.begin(), ending.end(), each.resets_each) != ending.end()) {
              reset(l, field);
              note_holder(l, each.type, Activity::shared_state);
            }
          }
        };
        reset_those_ending(l.model.game_fields);
        for (const check::Record& record : l.model.records) {
          reset_those_ending(record.all_fields);
        }
        return Value();
      });
}

}  // namespace drillbook::lower
