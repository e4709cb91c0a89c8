#include <utility>

#include "compiler/syntax/builder.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/messages.h"

namespace drillbook::syntax {
namespace {

/// A file's name keeps the very dashes, quotes and accents that were written.
ast::Name as_path(const Sources& sources, const ast::Name& quoted) {
  return quoted.empty() ? quoted : ast::Name{unescape(between_quotes(sources.text(quoted.span))), quoted.span};
}

}  // namespace

ast::Declaration Builder::declaration(Tree::WholeDeclarationContext* tree) const {
  ast::Declaration built = unassumed(tree);
  const std::vector<Tree::AssumptionContext*> assumptions = tree->assumption();
  for (Tree::AssumptionContext* assumption : assumptions) {
    built.assumptions.push_back(quoted(assumption->QUOTED()));
  }
  Leaf* replace = tree->REPLACE();
  built.replaces = replace != nullptr;
  // The last child is the end of the text.
  const auto* body = static_cast<antlr4::ParserRuleContext*>(tree->children[tree->children.size() - 2]);
  built.span = span(built.replaces ? replace->getSymbol() : body->start, body->stop);
  return built;
}

ast::Declaration Builder::unassumed(Tree::WholeDeclarationContext* tree) const {
  if (tree->definition() != nullptr) {
    return definition(tree->definition());
  }
  if (tree->header() != nullptr) {
    return header(tree->header());
  }
  if (Tree::ImportingContext* import = tree->importing()) {
    const bool is_path = import->QUOTED() != nullptr;
    return {ast::Import{is_path}, is_path ? as_path(sources_, quoted(import->QUOTED())) : name_in(import)};
  }
  if (tree->amendment() != nullptr) {
    return amendment(tree->amendment());
  }
  if (tree->removal() != nullptr) {
    return removal(tree->removal());
  }
  Tree::TimingContext* timing = tree->trigger()->timing();
  ast::Rule rule{ast::Rule::Kind::modifier};
  rule.effects.push_back(trigger(timing, tree->trigger()->block()));
  rule.effects.back().span = span(tree->trigger());
  return {std::move(rule), {"", span(timing->start, timing->name()->stop)}};
}

ast::Declaration Builder::headed(Tree::HeadingContext* heading, Node node) const {
  return {std::move(node), name_in(heading), quoted(heading->QUOTED())};
}

ast::Declaration Builder::header(Tree::HeaderContext* tree) const {
  if (tree->version(1) != nullptr) {
    reject(messages::repeated_clause, span(tree->version(1)), {"version"});
  }
  if (tree->base(1) != nullptr) {
    reject(messages::repeated_clause, span(tree->base(1)), {"extends"});
  }
  ast::Header built;
  if (Tree::VersionContext* version = tree->version(0)) {
    built.version = (version->QUOTED() != nullptr ? quoted(version->QUOTED()) : word(version->stop)).text;
  }
  if (Tree::BaseContext* base = tree->base(0)) {
    built.extends_path = base->QUOTED() != nullptr;
    built.extends = built.extends_path ? as_path(sources_, quoted(base->QUOTED())) : name_in(base);
  }
  return headed(tree->heading(), std::move(built));
}

ast::Declaration Builder::definition(Tree::DefinitionContext* tree) const {
  if (auto* it = as<Tree::RoutineDefinitionContext>(tree)) {
    return headed(it->heading(), routine(it));
  }
  if (auto* it = as<Tree::RuleDefinitionContext>(tree)) {
    return headed(it->heading(), rule(it));
  }
  if (auto* it = as<Tree::ModifierDefinitionContext>(tree)) {
    return headed(it->heading(), modifier_rule(it));
  }
  if (auto* it = as<Tree::EnumDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Enum{each(it->enumMember(), &Builder::enum_member)});
  }
  if (auto* it = as<Tree::TypeDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Record{each(it->field(), &Builder::field)});
  }
  if (auto* it = as<Tree::MeasureDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Measure{clause(it)});
  }
  if (auto* it = as<Tree::DieDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Die{clause(it)});
  }
  if (auto* it = as<Tree::PeriodDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Period{names(it->names())});
  }
  if (auto* it = as<Tree::StateDefinitionContext>(tree)) {
    return {ast::State{field_body(it->fieldBody(), true)}, name_in(it->fieldBody())};
  }
  if (auto* it = as<Tree::ArmyDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Army{});
  }
  if (auto* it = as<Tree::RollDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Roll{parameters(it->parameters()), clause(it), layering(it->layering()),
                                           test_or_value(it->testOrValue()), clause(it->scoring())});
  }
  if (auto* it = as<Tree::DecisionDefinitionContext>(tree)) {
    return headed(it->heading(), decision(it));
  }
  if (auto* it = as<Tree::TableDefinitionContext>(tree)) {
    return headed(it->heading(), ast::Table{parameters(it->parameters()), type(it->type()), grid(it->grid())});
  }
  if (auto* it = as<Tree::UnitsDefinitionContext>(tree)) {
    return {ast::Units{name_in(it), names(it->names()), grid(it->grid())}, {"", span(it->name())}};
  }
  if (auto* it = as<Tree::CategoryDefinitionContext>(tree)) {
    return headed(it->heading(), category(it));
  }
  if (auto* it = as<Tree::LimitDefinitionContext>(tree)) {
    return headed(it->heading(), limit(it));
  }
  if (auto* it = as<Tree::QuestionDefinitionContext>(tree)) {
    return {ast::Question{clause(it)}, quoted(it->QUOTED()), quoted(it->QUOTED())};
  }
  auto* it = static_cast<Tree::ExampleDefinitionContext*>(tree);
  return {ast::Example{block(it->block())}, quoted(it->QUOTED()), quoted(it->QUOTED())};
}

ast::EnumMember Builder::enum_member(Tree::EnumMemberContext* tree) const {
  return {name_in(tree), quoted(tree->QUOTED())};
}

ast::Type Builder::type(Tree::TypeContext* tree) const {
  return {{name_in(tree).text, span(tree)},
          tree->type() == nullptr ? nullptr : std::make_shared<const ast::Type>(type(tree->type())),
          last_kind(tree) == Lex::QUESTION_MARK};
}

ast::Layering Builder::layering(Tree::LayeringContext* tree) {
  if (tree == nullptr) {
    return {};
  }
  ast::Layering built{.multiplied_first = tree->MULTIPLIED() != nullptr};
  if (tree->rounding() != nullptr) {
    const Kind way = last_kind(tree->rounding());
    built.rounding = way == Lex::UP     ? ast::Rounding::up
                     : way == Lex::DOWN ? ast::Rounding::down
                                        : ast::Rounding::nearest;
  }
  return built;
}

ast::Field Builder::field(Tree::FieldContext* tree) const {
  return field_body(tree->fieldBody(), tree->STATE() != nullptr);
}

ast::Field Builder::field_body(Tree::FieldBodyContext* tree, bool is_state) const {
  return {name_in(tree),      is_state,
          type(tree->type()), layering(tree->layering()),
          clause(tree),       name_in(tree->resetting())};
}

std::vector<ast::Parameter> Builder::parameters(Tree::ParametersContext* tree) const {
  std::vector<ast::Parameter> built;
  if (tree != nullptr) {
    for (Tree::ParameterContext* parameter : tree->parameter()) {
      built.push_back({name_in(parameter), type(parameter->type()), clause(parameter)});
    }
  }
  return built;
}

ast::Routine Builder::routine(Tree::RoutineDefinitionContext* tree) const {
  ast::Routine built{first_kind(tree) == Lex::VALUE, parameters(tree->parameters()), std::nullopt,
                     layering(tree->layering()),     block(tree->block()),           first_kind(tree) == Lex::FIGHT};
  if (tree->type() != nullptr) {
    built.result = type(tree->type());
  }
  if (tree->expression() != nullptr) {
    built.body.push_back({ast::Return{clause(tree)}, span(tree->expression())});
  }
  return built;
}

ast::Decision Builder::decision(Tree::DecisionDefinitionContext* tree) const {
  Tree::ChoiceContext* choice = tree->choice();
  return {parameters(tree->parameters()),
          clause(tree),
          name_in(choice),
          clause(choice),
          clause(choice->filter()),
          each(choice->preference(), &Builder::preference)};
}

ast::Preference Builder::preference(Tree::PreferenceContext* tree) const {
  using Way = ast::Preference::Kind;
  return {tree->WHEN() != nullptr ? Way::when : tree->LOWEST() != nullptr ? Way::lowest : Way::highest, clause(tree)};
}

ast::Grid Builder::grid(Tree::GridContext* tree) const {
  ast::Grid built{.file = as_path(sources_, quoted(tree->QUOTED()))};
  for (Leaf* row : tree->ROW()) {
    if (std::vector<ast::Name> cells = split_row(sources_, span(row->getSymbol(), row->getSymbol())); !cells.empty()) {
      built.rows.push_back(std::move(cells));
    }
  }
  if (built.rows.empty() && built.file.empty()) {
    reject(messages::table_without_rows, span(tree));
  }
  return built;
}

ast::Category Builder::category(Tree::CategoryDefinitionContext* tree) const {
  ast::Category built{name_in(tree->carrier())};
  for (Tree::CapContext* cap : tree->cap()) {
    const bool per_unit = last_kind(cap) == Lex::UNIT;
    ast::Expr& most = per_unit ? built.most_per_unit : built.each_most_per_army;
    if (most) {
      reject(messages::repeated_clause, span(cap), {per_unit ? "per unit" : "per army"});
    }
    most = clause(cap);
  }
  return built;
}

ast::Limit Builder::limit(Tree::LimitDefinitionContext* tree) const {
  using Bound = ast::Limit::Bound;
  ast::Limit built{.armies = names(tree->names()), .in_each = name_in(tree), .when = clause(tree->guard())};
  Tree::QuotaContext* quota = tree->quota();
  if (quota == nullptr) {
    built.requirement = condition(tree->condition());
    return built;
  }
  built.bound = quota->MOST() != nullptr    ? Bound::at_most
                : quota->LEAST() != nullptr ? Bound::at_least
                                            : Bound::exactly;
  built.amount = clause(quota);
  built.counts_points = quota->POINTS() != nullptr;
  built.counted = selection(quota->selection());
  built.per = clause(quota->share());
  if (built.per && quota->share()->selection() != nullptr) {
    built.per_selection = selection(quota->share()->selection());
  }
  return built;
}

ast::Selection Builder::selection(Tree::SelectionContext* tree) const {
  return {dotted_name(tree->dottedName()), name_in(tree), clause(tree->filter())};
}

}  // namespace drillbook::syntax
