#include "compiler/check/effect_targets.h"

#include <map>
#include <vector>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

int find_stat(const Context& context, int record, const ast::Name& name) {
  const Field& field = context.model.fields[resolve_field(context, record, name)];
  if (field.stat == no_id) {
    refuse(messages::state_modified, name.span, {name.text});
  }
  return field.stat;
}

int find_roll_part(const Routine& routine, const ast::Name& name) {
  const Roll& roll = *routine.roll;
  const std::map<std::string, int> parts{{"dice", roll.dice},
                                         {"needed", roll.needed},
                                         {"bonus", roll.bonus},
                                         {"succeeds", roll.succeeds},
                                         {"score", roll.score}};
  std::vector<std::string> known;
  for (const auto& [part, id] : parts) {
    if (id != no_id && part == name.text) {
      return id;
    }
    if (id != no_id) {
      known.push_back(part);
    }
  }
  refuse(make_diagnostic(messages::unknown_field, name.span, {name.text, routine.name, listed(known)})
             .suggest(name.text, known));
}

int find_bare_target(Context& context, const Rule& rule, const ast::Name& name) {
  const Symbol* symbol = context.find(name.text);
  const bool is_routine = symbol != nullptr && symbol->kind == Names::routine;
  if (is_routine) {
    const Routine& routine = find_routine(context, name, Routine::Kind::value, {});
    if (routine.roll) {
      return find_roll_part(routine, {"bonus", name.span});
    }
    if (routine.kind <= Routine::Kind::table) {
      return symbol->id;
    }
  }
  std::vector<std::string> stats;
  if (rule.record != no_id) {
    for (const int field : context.model.records[rule.record].fields) {
      if (context.model.fields[field].name == name.text) {
        return find_stat(context, rule.record, name);
      }
      stats.push_back(context.model.fields[field].name);
    }
  }
  if ((symbol != nullptr && symbol->kind == Names::state) ||
      context.model.find_field(rule.fields, name.text) != no_id) {
    refuse(messages::state_modified, name.span, {name.text});
  }
  if (symbol != nullptr) {
    refuse(messages::wrong_kind_of_name, name.span, {name.text, context.describe(*symbol), "a value, stat or roll"});
  }
  for (const Record& record : context.model.records) {
    if (context.model.find_field(record.fields, name.text) != no_id) {
      refuse(messages::unclear_target, name.span, {name.text, record.name + "." + name.text});
    }
  }
  std::vector<std::string> known = context.names_of({Names::routine});
  known.insert(known.end(), stats.begin(), stats.end());
  context.refuse_unknown(name, "a value, stat or roll", known);
}

}  // namespace

Routine& find_routine(Context& context, const ast::Name& name, Routine::Kind lowest_kind, std::string_view wanted) {
  const int id = context.resolve(name, Names::routine);
  if (context.model.routines[id].kind < lowest_kind) {
    refuse(messages::wrong_kind_of_name, name.span,
           {name.text, context.describe({Names::routine, id}), std::string(wanted)});
  }
  if (const auto pending = context.pending_results.find(id); pending != context.pending_results.end()) {
    context.finish(pending->second);
  }
  return context.model.routines[id];
}

int find_target(Context& context, const Rule& rule, const ast::Modifier& syntax) {
  if (syntax.owner.empty()) {
    return find_bare_target(context, rule, syntax.target);
  }
  if (syntax.owner.text == "self" && rule.record == no_id) {
    refuse(messages::needs_a_carrier, syntax.owner.span, {rule.name});
  }
  if (syntax.owner.text == "self") {
    return find_stat(context, rule.record, syntax.target);
  }
  const Symbol* owner = context.find(syntax.owner.text);
  if (owner != nullptr && owner->kind == Names::record) {
    return find_stat(context, owner->id, syntax.target);
  }
  if (owner != nullptr && owner->kind == Names::routine &&
      context.model.routines[owner->id].kind == Routine::Kind::roll) {
    return find_roll_part(find_routine(context, syntax.owner, Routine::Kind::roll, {}), syntax.target);
  }
  refuse(make_diagnostic(messages::unclear_target, syntax.owner.span,
                         {syntax.owner.text + "." + syntax.target.text, "self." + syntax.target.text})
             .suggest(syntax.owner.text, context.names_of({Names::record, Names::routine})));
}

}  // namespace drillbook::check
