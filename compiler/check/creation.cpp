// Making records and units, and giving units their rules.
#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

const Node* find_entry(const std::vector<Node>& entries, Does kind, int id) {
  const auto found =
      std::find_if(entries.begin(), entries.end(), [&](const Node& entry) { return entry.is(kind) && entry.id == id; });
  return found == entries.end() ? nullptr : &*found;
}

Node check_setting(Scope& scope, int field, const ast::Expr& value) {
  const Type type = scope.model.fields[field].type;
  return with_id(field, make_node(Does::setting, {}, value->span, check_as(scope, value, type)));
}

const ast::Expr& callee_of(const ast::Expr& expression) {
  const auto* call = std::get_if<ast::Call>(&expression->node);
  return call != nullptr ? call->callee : expression;
}

bool names_a_rule(const Scope& scope, const ast::Expr& expression) {
  const Symbol* symbol = find_declared(scope, callee_of(expression));
  return symbol != nullptr && symbol->kind == Names::rule;
}

/// Explains `regulars(defended)`, which is a likely slip for `regulars(cover: defended)`.
void refuse_unlabelled_member(const Scope& scope, int record, const ast::Expr& expression) {
  const auto* reference = std::get_if<ast::Reference>(&expression->node);
  if (reference == nullptr || scope.context.find(reference->name) != nullptr ||
      !scope.context.enum_members.contains(reference->name)) {
    return;
  }
  for (const Node& member : scope.context.enum_members.at(reference->name)) {
    for (const int field : scope.model.records[record].fields) {
      if (scope.model.fields[field].type.present() == member.type) {
        refuse(messages::setting_needs_label, expression->span, {reference->name, scope.model.fields[field].name});
      }
    }
  }
}

void require_profile_row(const Scope& scope, const Node& carry, int row, const std::vector<Node>& earlier) {
  const Model& model = scope.model;
  const Rule& rule = model.rules[carry.id];
  if (rule.available_field == no_id) {
    return;
  }
  if (row == no_id || find_entry(model.units[row].entries, Does::setting, rule.available_field) == nullptr) {
    refuse(messages::no_such_profile, carry.span, {row == no_id ? "this unit" : model.units[row].name, rule.name});
  }
  for (const Node& entry : earlier) {
    if (entry.is(Does::carry) && model.rules[entry.id].available_field != no_id) {
      refuse(messages::two_profiles, carry.span, {model.rules[entry.id].name, rule.name});
    }
  }
}

void require_room_in_category(const Scope& scope, const Node& carry, const std::vector<Node>& earlier) {
  const Model& model = scope.model;
  const int id = model.rules[carry.id].category;
  if (id == no_id || !model.categories[id].most_per_unit || scope.is_army_list) {
    return;
  }
  std::vector<std::string> names;
  for (const Node& entry : earlier) {
    if (entry.is(Does::carry) && model.rules[entry.id].category == id && entry.id != carry.id) {
      names.push_back(model.rules[entry.id].name);
    }
  }
  names.push_back(model.rules[carry.id].name);
  const Category& category = model.categories[id];
  if (std::ssize(names) > *category.most_per_unit) {
    refuse(make_diagnostic(messages::too_many_of_a_kind, carry.span,
                           {listed(names), std::to_string(*category.most_per_unit), category.title})
               .also(category.span, "the limit is set here"));
  }
}

void require_first_mention(const Model& model, int rule, Span span, const std::vector<Node>& earlier) {
  if (find_entry(earlier, Does::carry, rule) != nullptr ||
      find_entry(earlier, Does::setting, model.rules[rule].carried_field) != nullptr) {
    refuse(messages::given_twice, span, {model.rules[rule].name});
  }
}

/// The `not first_fire` of `north.foot(not first_fire)`.
Node check_omission(Scope& scope, const Node& creation, const ast::Reference& name, Span span) {
  const int rule = resolve_rule_for(scope.context, {name.name, span}, creation.type.id);
  require_first_mention(scope.model, rule, span, creation.children);
  return with_id(scope.model.rules[rule].carried_field,
                 make_node(Does::setting, {}, span, literal(Is::truth, span, 0)));
}

Node check_entry(Scope& scope, const Node& creation, const ast::Argument& argument) {
  const int record = creation.type.id;
  if (!argument.label.empty()) {
    return check_setting(scope, resolve_field(scope.context, record, argument.label), argument.value);
  }
  if (const auto* denial = std::get_if<ast::Not>(&argument.value->node); denial != nullptr && creation.id != no_id) {
    if (const auto* name = std::get_if<ast::Reference>(&denial->operand->node)) {
      return check_omission(scope, creation, *name, denial->operand->span);
    }
  }
  if (creation.id != no_id || names_a_rule(scope, argument.value)) {
    refuse_unlabelled_member(scope, record, argument.value);
    Node carry = check_carry(scope, argument.value, record);
    require_profile_row(scope, carry, creation.id, creation.children);
    require_room_in_category(scope, carry, creation.children);
    require_first_mention(scope.model, carry.id, carry.span, creation.children);
    scope.use(scope.model.rules[carry.id].conditions_vertex, carry.span);
    return carry;
  }
  std::vector<std::string> names;
  for (const int field : scope.model.records[record].fields) {
    if (find_entry(creation.children, Does::setting, field) == nullptr && !scope.model.fields[field].is_hidden) {
      return check_setting(scope, field, argument.value);
    }
    names.push_back(scope.model.fields[field].name);
  }
  const std::string& name = scope.model.records[record].name;
  refuse(messages::too_many_arguments, argument.value->span, {name, name + "(" + listed(names, "") + ")"});
}

}  // namespace

Node check_creation(Scope& scope, int record, int row, const Arguments& arguments, Span span) {
  Node creation = with_id(row, make_node(Does::create, scope.model.type_of(record), span));
  for (const ast::Argument& argument : arguments) {
    Node entry = check_entry(scope, creation, argument);
    if (find_entry(creation.children, entry.kind, entry.id) != nullptr) {
      refuse(messages::given_twice, entry.span, {scope.model.fields[entry.id].name});
    }
    creation.children.push_back(std::move(entry));
  }
  if (row == no_id) {
    require_fields(scope.context, record, creation.children, {"this " + scope.model.records[record].name, span});
  }
  scope.use(scope.model.records[record].vertex, span);
  return creation;
}

Node check_carry(Scope& scope, const ast::Expr& rule, int record) {
  const ast::Expr& callee = callee_of(rule);
  const auto* reference = std::get_if<ast::Reference>(&callee->node);
  if (reference == nullptr) {
    refuse(messages::needs_a_name, rule->span, {scope.context.quote(rule->span), "a rule"});
  }
  const int id = resolve_rule_for(scope.context, {reference->name, callee->span}, record);
  const std::vector<int> parameters = scope.model.rules[id].parameters;
  std::vector<std::string> names;
  std::vector<bool> is_required;
  for (const int field : parameters) {
    names.push_back(scope.model.fields[field].name);
    is_required.push_back(!scope.model.fields[field].has_default);
  }
  const auto* call = std::get_if<ast::Call>(&rule->node);
  const Arguments arguments = call != nullptr ? call->arguments : Arguments();
  const std::vector<int> positions = match_arguments(arguments, names, is_required, reference->name, rule->span);
  Node carry = with_id(id, make_node(Does::carry, {}, rule->span));
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    carry.children.push_back(check_setting(scope, parameters[positions[i]], arguments[i].value));
  }
  return carry;
}

int resolve_rule_for(const Context& context, const ast::Name& rule, int record) {
  const Model& model = context.model;
  const int id = context.resolve(rule, Names::rule);
  const int carrier = model.rules[id].record;
  if (carrier != record) {
    refuse(messages::rule_for_another_type, rule.span,
           {rule.text, carrier == no_id ? "the whole game" : model.describe(model.type_of(carrier)),
            model.records[record].name});
  }
  return id;
}

void require_fields(const Context& context, int record, const std::vector<Node>& entries, const ast::Name& who) {
  std::vector<std::string> missing;
  for (const int field : context.model.records[record].fields) {
    if (!context.model.fields[field].has_default && find_entry(entries, Does::setting, field) == nullptr) {
      missing.push_back(context.model.fields[field].name);
    }
  }
  if (!missing.empty()) {
    refuse(messages::missing_field, who.span, {who.text, listed(missing), context.model.records[record].name});
  }
}

}  // namespace drillbook::check
