#include <utility>

#include "compiler/syntax/builder.h"
#include "compiler/syntax/messages.h"

namespace drillbook::syntax {

ast::Rule Builder::rule(Tree::RuleDefinitionContext* tree) const {
  using RuleKind = ast::Rule::Kind;
  const Kind word = first_kind(tree);
  ast::Rule built{word == Lex::RULE     ? RuleKind::rule
                  : word == Lex::OPTION ? RuleKind::option
                                        : RuleKind::profile,
                  parameters(tree->parameters()), name_in(tree->carrier()), name_in(tree)};
  for (Tree::TermContext* term : tree->term()) {
    add_term(built, term);
  }
  add_members(built, tree->ruleBody());
  return built;
}

ast::Rule Builder::modifier_rule(Tree::ModifierDefinitionContext* tree) const {
  ast::Rule built{ast::Rule::Kind::modifier};
  if (tree->effect() != nullptr) {
    add_effects(built.effects, tree->effect());
  }
  add_members(built, tree->ruleBody());
  return built;
}

ast::AmendRule Builder::rule_amendment(Tree::RuleAmendmentContext* tree) const {
  ast::AmendRule built;
  for (Tree::RuleChangeContext* line : tree->ruleChange()) {
    if (line->ruleMember() != nullptr) {
      add_member(built.added, line->ruleMember());
    } else if (line->aim() != nullptr) {
      built.removed.push_back(aim(line->aim()));
    } else if (line->effect() != nullptr) {
      add_effects(built.replaced, line->effect());
    } else if (line->expression() != nullptr) {
      set_costs(built.added, line->expression());
    } else {
      add_text(built.added, line->QUOTED());
    }
  }
  return built;
}

ast::Name Builder::aim(Tree::AimContext* tree) const {
  if (tree->dottedName() == nullptr) {
    return {"only if", span(tree)};
  }
  const std::string kind = tree->children.size() > 1 ? word(tree->start).text + " " : "";
  return {kind + dotted_name(tree->dottedName()).text, span(tree)};
}

void Builder::add_members(ast::Rule& rule, Tree::RuleBodyContext* tree) const {
  if (tree != nullptr) {
    for (Tree::RuleMemberContext* member : tree->ruleMember()) {
      add_member(rule, member);
    }
  }
}

void Builder::add_member(ast::Rule& rule, Tree::RuleMemberContext* tree) const {
  if (tree->effect() != nullptr) {
    add_effects(rule.effects, tree->effect());
  } else if (tree->term() != nullptr) {
    add_term(rule, tree->term());
  } else if (tree->fieldBody() != nullptr) {
    rule.state.push_back(field_body(tree->fieldBody(), true));
  } else {
    add_text(rule, tree->QUOTED());
  }
}

void Builder::add_term(ast::Rule& rule, Tree::TermContext* tree) const {
  if (tree->condition() != nullptr) {
    rule.only_if.push_back(condition(tree->condition()));
  } else {
    set_costs(rule, tree->expression());
  }
}

void Builder::set_costs(ast::Rule& rule, Tree::ExpressionContext* tree) const {
  if (rule.costs) {
    reject(messages::repeated_clause, span(tree), {"costs"});
  }
  rule.costs = expression(tree);
}

/// Several `text` lines make one paragraph.
void Builder::add_text(ast::Rule& rule, Leaf* text) const {
  rule.text += (rule.text.empty() ? "" : " ") + quoted(text).text;
}

void Builder::add_effects(std::vector<ast::Effect>& effects, Tree::EffectContext* tree) const {
  Tree::ScopeContext* scope = tree->scope();
  const bool is_group = tree->OPEN_BRACE() != nullptr;
  for (Tree::ActionContext* part : tree->action()) {
    ast::Effect& effect = effects.emplace_back(action(part));
    effect.span = is_group ? span(part) : span(tree);
    if (scope != nullptr) {
      effect.roles = each(scope->name(), &Builder::name);
      effect.for_anyone = first_kind(scope) == Lex::FOR;
    }
  }
}

ast::Effect Builder::action(Tree::ActionContext* tree) const {
  if (tree->modifier() != nullptr) {
    return modifier(tree->modifier());
  }
  if (tree->ruleUse() != nullptr) {
    return {.action = ast::Grant{rule_use(tree->ruleUse())}, .when = clause(tree->guard())};
  }
  ast::Effect effect = tree->reroll() != nullptr    ? reroll(tree->reroll())
                       : tree->trigger() != nullptr ? trigger(tree->trigger()->timing(), tree->trigger()->block())
                                                    : lasting_trigger(tree->lastingTrigger());
  qualify(effect, tree->qualifier());
  return effect;
}

ast::Effect Builder::modifier(Tree::ModifierContext* tree) const {
  const std::vector<ast::Name> path = each(tree->dottedName()->name(), &Builder::name);
  ast::Modifier built{path.size() > 1 ? path.front() : ast::Name{}, path.back(), change(tree->change()), clause(tree)};
  if (tree->overriding() != nullptr) {
    built.overrides = each(tree->overriding()->name(), &Builder::name);
  }
  return {.action = std::move(built), .when = clause(tree->guard())};
}

ast::Effect Builder::trigger(Tree::TimingContext* timing, Tree::BlockContext* body) const {
  return {.action = ast::Trigger{first_kind(timing) == Lex::AFTER, name_in(timing), {}, block(body)},
          .chooser = clause(timing->chooser()),
          .when = clause(timing->guard()),
          .prefer_when = clause(timing->wish())};
}

ast::Effect Builder::lasting_trigger(Tree::LastingTriggerContext* tree) const {
  ast::Effect effect = trigger(tree->timing(), nullptr);
  auto& built = std::get<ast::Trigger>(effect.action);
  built.lasting = name_in(tree->lasting());
  for (Tree::EffectContext* inner : tree->effect()) {
    add_effects(built.effects, inner);
  }
  qualify(effect, tree->qualifier());
  return effect;
}

ast::Effect Builder::reroll(Tree::RerollContext* tree) const {
  using Which = ast::Reroll::Which;
  const Lexeme dice{first_kind(tree->rerolled())};
  const Which which = dice.kind == Lex::ALL                    ? Which::all
                      : dice.is({Lex::FAILURE, Lex::FAILURES}) ? Which::failures
                                                               : Which::successes;
  return {.action = ast::Reroll{which, name_in(tree), clause(tree), tree->AGAIN() != nullptr, clause(tree->filter()),
                                block(tree->block())},
          .is_optional = first_kind(tree) == Lex::MAY,
          .chooser = clause(tree->chooser()),
          .when = clause(tree->guard()),
          .prefer_when = clause(tree->wish())};
}

void Builder::qualify(ast::Effect& effect, const std::vector<Tree::QualifierContext*>& qualifiers) const {
  for (Tree::QualifierContext* qualifier : qualifiers) {
    if (first_kind(qualifier) == Lex::MAY) {
      effect.is_optional = true;
    } else if (effect.once_per.empty()) {
      effect.once_per = name_in(qualifier);
    } else {
      reject(messages::repeated_clause, span(qualifier), {"once per"});
    }
  }
}

}  // namespace drillbook::syntax
