// What a bare name or a name after a dot stands for.
#include <algorithm>
#include <map>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

std::vector<std::string> field_names(const Model& model, const std::vector<int>& fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const int field : fields) {
    names.push_back(model.fields[field].name);
  }
  return names;
}

std::optional<Node> member_of(const Context& context, const Type& type, const ast::Name& name) {
  if (const auto found = context.enum_members.find(name.text); found != context.enum_members.end()) {
    for (const Node& member : found->second) {
      if (member.type == type) {
        return literal(type, name.span, member.numerator);
      }
    }
  }
  return std::nullopt;
}

/// A field of the rule in hand, or else of `self`.
int bare_field(const Scope& scope, const std::string& name) {
  const Model& model = scope.model;
  int field = scope.rule == no_id ? no_id : model.find_field(model.rules[scope.rule].fields, name);
  if (field == no_id && scope.self != no_id) {
    field = model.find_field(model.records[model.locals[scope.self].type.id].fields, name);
  }
  return field;
}

std::vector<std::string> visible_names(const Scope& scope) {
  const Model& model = scope.model;
  std::vector<std::string> names;
  const auto add = [&](const std::vector<std::string>& more) { names.insert(names.end(), more.begin(), more.end()); };
  for (const auto& entry : scope.names) {
    names.push_back(entry.first);
  }
  if (scope.rule != no_id) {
    add(field_names(model, model.rules[scope.rule].fields));
  }
  if (scope.self != no_id) {
    add(field_names(model, model.records[model.locals[scope.self].type.id].fields));
  }
  add(scope.context.names_of({Names::routine, Names::unit, Names::state, Names::army, Names::enumeration}));
  for (const Enumeration& enumeration : model.enums) {
    add(enumeration.member_names());
  }
  return names;
}

[[noreturn]] void refuse_member(const Model& model, int enumeration, const ast::Name& name) {
  const std::vector<std::string> members = model.enums[enumeration].member_names();
  refuse(make_diagnostic(messages::unknown_member, name.span,
                         {name.text, model.enums[enumeration].name, listed(members, "or")})
             .suggest(name.text, members));
}

std::optional<Node> declared_value(Scope& scope, const Symbol& symbol, Span span) {
  switch (symbol.kind) {
    case Names::state: return read_field(scope, symbol.id, std::nullopt, span);
    case Names::unit: return check_creation(scope, scope.model.units[symbol.id].record, symbol.id, {}, span);
    case Names::routine: return call_routine(scope, symbol.id, {}, span);
    default: return std::nullopt;
  }
}

std::optional<Node> any_enum_member(const Context& context, const ast::Name& name) {
  const auto found = context.enum_members.find(name.text);
  if (found == context.enum_members.end()) {
    return std::nullopt;
  }
  const std::vector<Node>& members = found->second;
  if (members.size() > 1) {
    std::vector<std::string> spellings;
    spellings.reserve(members.size());
    for (const Node& member : members) {
      spellings.push_back(context.model.enums[member.type.id].name + "." + name.text);
    }
    refuse(messages::ambiguous_member, name.span, {name.text, listed(spellings, "or")});
  }
  return literal(members.front().type, name.span, members.front().numerator);
}

/// `True`, and the words that other languages and table cells use.
void refuse_misspelt_literal(const Context& context, const ast::Name& name) {
  static const std::map<std::string, std::string> literals{{"true", "true"}, {"yes", "true"},  {"false", "false"},
                                                           {"no", "false"},  {"none", "none"}, {"null", "none"},
                                                           {"nil", "none"}};
  std::string word;
  for (std::size_t at = 0; at < name.text.size();) {
    append_letter(word, lower_case(next_letter(name.text, at)));
  }
  if (const auto meant = literals.find(word); meant != literals.end() && !context.was_removed(name.text)) {
    refuse(messages::called_otherwise, name.span, {name.text, "`" + meant->second + "`"});
  }
}

bool needs_arguments(const Model& model, const Symbol& symbol) {
  if (symbol.kind != Names::routine) {
    return false;
  }
  const auto& parameters = model.routines[symbol.id].parameters;
  return std::any_of(parameters.begin(), parameters.end(), [](const Parameter& each) { return !each.has_default; });
}

/// `unit.first_fire.spent`, or `weather.raining` for a rule with no carrier.
std::optional<Node> rule_state(Scope& scope, const ast::Member& member, Span span) {
  const auto* inner = std::get_if<ast::Member>(&member.object->node);
  const Symbol* symbol = inner != nullptr ? scope.context.find(inner->name.text) : find_declared(scope, member.object);
  if (symbol == nullptr || symbol->kind != Names::rule) {
    return std::nullopt;
  }
  const Rule& rule = scope.model.rules[symbol->id];
  const int field = scope.model.find_field(rule.fields, member.name.text);
  if (field == no_id || (inner != nullptr) != (rule.record != no_id)) {
    return std::nullopt;
  }
  if (inner == nullptr) {
    return read_field(scope, field, std::nullopt, span);
  }
  return read_field(scope, field, check_as(scope, inner->object, scope.model.type_of(rule.record)), span);
}

}  // namespace

Node check_reference(Scope& scope, const ast::Name& name, const Type& hint) {
  const Context& context = scope.context;
  std::optional<Node> hoped_for = member_of(context, hint.present(), name);
  const auto is_fitting = [&](const Type& type) { return !hoped_for || type.present() == hint.present(); };
  if (const int local = scope.find_local(name.text); local != no_id && is_fitting(scope.model.locals[local].type)) {
    return scope.read_local(local, name.span);
  }
  if (const int field = bare_field(scope, name.text); field != no_id && is_fitting(scope.model.fields[field].type)) {
    const bool is_the_games = scope.model.fields[field].record == no_id;
    return read_field(scope, field,
                      is_the_games ? std::nullopt : std::optional(scope.read_local(scope.self, name.span)), name.span);
  }
  if (hoped_for) {
    return std::move(*hoped_for);
  }
  const Symbol* symbol = context.find(name.text);
  const bool is_member_too = context.enum_members.contains(name.text);
  if (symbol != nullptr && !(is_member_too && needs_arguments(scope.model, *symbol))) {
    if (auto value = declared_value(scope, *symbol, name.span)) {
      return std::move(*value);
    }
  }
  if (auto member = any_enum_member(context, name)) {
    return std::move(*member);
  }
  if (symbol != nullptr) {
    refuse(messages::wrong_kind_of_name, name.span, {name.text, context.describe(*symbol), "a value"});
  }
  if (hint.present().is(Is::choice)) {
    refuse_member(scope.model, hint.present().id, name);
  }
  refuse_misspelt_literal(context, name);
  context.refuse_unknown(name, "anything", visible_names(scope));
}

Node check_member(Scope& scope, const ast::Member& member, Span span) {
  const Context& context = scope.context;
  if (const Symbol* owner = find_declared(scope, member.object)) {
    if (owner->kind == Names::enumeration) {
      if (auto found = member_of(context, Type(Is::choice, owner->id), {member.name.text, span})) {
        return std::move(*found);
      }
      refuse_member(scope.model, owner->id, member.name);
    }
    if (owner->kind == Names::army) {
      const int row = context.resolve({scope.model.armies[owner->id].name + "." + member.name.text, span}, Names::unit);
      return check_creation(scope, scope.model.units[row].record, row, {}, span);
    }
  }
  if (auto state = rule_state(scope, member, span)) {
    return std::move(*state);
  }
  return check_method(scope, check_expression(scope, member.object), {member.name, {}, span});
}

Node read_field(Scope& scope, int field, std::optional<Node> owner, Span span) {
  if (scope.context.broken_fields.contains(field)) {
    refuse_quietly();
  }
  const Field& read = scope.model.fields[field];
  if (read.stat != no_id && !scope.sees_printed_stats) {
    scope.use(scope.model.routines[read.stat].vertex, span);
    Node argument = with_id(0, make_node(Does::setting, {}, span, std::move(*owner)));
    return with_id(read.stat, make_node(Does::call, read.type, span, std::move(argument)));
  }
  scope.use(read.vertex, span);
  if (!read.is_state && read.rule != no_id) {
    scope.use(scope.model.rules[read.rule].vertex, span);
  }
  Node node = with_id(field, make_node(read.is_state ? Does::stored : Does::printed, read.type, span));
  if (owner) {
    node.children.push_back(std::move(*owner));
  }
  return node;
}

const Symbol* find_declared(const Scope& scope, const ast::Expr& expression) {
  if (const auto* reference = std::get_if<ast::Reference>(&expression->node)) {
    const bool is_hidden = scope.find_local(reference->name) != no_id || bare_field(scope, reference->name) != no_id;
    return is_hidden ? nullptr : scope.context.find(reference->name);
  }
  const auto* member = std::get_if<ast::Member>(&expression->node);
  if (member == nullptr || !std::holds_alternative<ast::Reference>(member->object->node)) {
    return nullptr;
  }
  const Symbol* army = find_declared(scope, member->object);
  if (army == nullptr || army->kind != Names::army) {
    return nullptr;
  }
  const std::string name = scope.model.armies[army->id].name + "." + member->name.text;
  scope.context.resolve({name, expression->span}, Names::unit);
  return scope.context.find(name);
}

int resolve_field(const Context& context, int record, const ast::Name& name) {
  const Record& owner = context.model.records[record];
  const int field = context.model.find_field(owner.fields, name.text);
  if (const Symbol* rule = field == no_id ? context.find(name.text) : nullptr;
      rule != nullptr && rule->kind == Names::rule) {
    refuse(messages::rule_as_field, name.span, {name.text});
  }
  if (field == no_id) {
    const auto known = field_names(context.model, owner.fields);
    refuse(make_diagnostic(messages::unknown_field, name.span, {name.text, owner.name, listed(known)})
               .suggest(name.text, known));
  }
  if (context.broken_fields.contains(field)) {
    refuse_quietly();
  }
  return field;
}

}  // namespace drillbook::check
