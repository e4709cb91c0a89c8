#include <utility>

#include "compiler/syntax/builder.h"

namespace drillbook::syntax {

ast::Declaration Builder::amendment(Tree::AmendmentContext* tree) const {
  if (auto* it = as<Tree::TypeAmendmentContext>(tree)) {
    return {type_amendment(it), name_in(it)};
  }
  if (auto* it = as<Tree::EnumAmendmentContext>(tree)) {
    return {ast::AmendEnum{each(it->newMember(), &Builder::new_member)}, name_in(it)};
  }
  if (auto* it = as<Tree::TableAmendmentContext>(tree)) {
    return {ast::AmendTable{grid(it->grid())}, name_in(it)};
  }
  if (auto* it = as<Tree::RuleAmendmentContext>(tree)) {
    return {rule_amendment(it), name_in(it)};
  }
  if (auto* it = as<Tree::DecisionAmendmentContext>(tree)) {
    return {ast::AmendDecision{each(it->preference(), &Builder::preference)}, name_in(it)};
  }
  if (auto* it = as<Tree::EveryAmendmentContext>(tree)) {
    ast::AmendUnit built = unit_amendment(it->settings());
    built.every = true;
    built.where = clause(it->filter());
    return {std::move(built), name_in(it)};
  }
  auto* it = static_cast<Tree::UnitAmendmentContext*>(tree);
  ast::AmendUnit built = unit_amendment(it->settings());
  built.profile = name_in(it);
  return {std::move(built), dotted_name(it->dottedName())};
}

ast::AmendUnit Builder::unit_amendment(Tree::SettingsContext* tree) const {
  ast::AmendUnit built;
  for (Tree::SettingContext* setting : tree->setting()) {
    if (setting->expression() != nullptr) {
      built.settings.push_back({name_in(setting), clause(setting)});
    } else if (setting->ruleUse() != nullptr) {
      built.gains.push_back(rule_use(setting->ruleUse()));
    } else {
      built.loses.push_back(name_in(setting));
    }
  }
  return built;
}

ast::AmendRecord Builder::type_amendment(Tree::TypeAmendmentContext* tree) const {
  ast::AmendRecord built;
  for (Tree::FieldChangeContext* line : tree->fieldChange()) {
    (line->REPLACE() != nullptr ? built.replaced : built.added).push_back(field(line->field()));
  }
  return built;
}

ast::AmendEnum::Addition Builder::new_member(Tree::NewMemberContext* tree) const {
  ast::AmendEnum::Addition built{enum_member(tree->enumMember())};
  (tree->BEFORE() != nullptr ? built.before : built.after) = name_in(tree);
  return built;
}

ast::Declaration Builder::removal(Tree::RemovalContext* tree) const {
  if (tree->QUOTED() != nullptr) {
    return {ast::Remove{tree->QUESTION() != nullptr ? "question" : "example"}, quoted(tree->QUOTED())};
  }
  return {ast::Remove{tree->kind() == nullptr ? "" : word(tree->kind()->start).text}, dotted_name(tree->dottedName())};
}

}  // namespace drillbook::syntax
