// Turns ANTLR's parse tree into the project's own. The work is spread over the build_*.cpp files.
// An absent part of the parse tree is null, and gives an empty or null result. A fault throws a Mistake.
#pragma once

#include <type_traits>
#include <vector>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/recogniser.h"

namespace drillbook::syntax {

class Builder {
 public:
  Builder(const Sources& sources, std::uint32_t file) : sources_(sources), file_(file) {}

  ast::Declaration declaration(Tree::WholeDeclarationContext* tree) const;
  ast::Expr expression(Tree::ExpressionContext* tree) const;
  std::vector<ast::Argument> arguments(Tree::ArgumentsContext* tree) const;

 private:
  using Leaf = antlr4::tree::TerminalNode;
  using Node = decltype(ast::Declaration::node);
  /// Whether braces in a message that hold no expression are a mistake, or text.
  enum class Holes : bool { strict, lenient };

  /// Builds each of a list of parts.
  template <typename Part, typename Build>
  auto each(const std::vector<Part*>& parts, Build build) const {
    std::vector<std::invoke_result_t<Build, const Builder*, Part*>> built;
    built.reserve(parts.size());
    for (Part* part : parts) {
      built.push_back((this->*build)(part));
    }
    return built;
  }

  /// The expression of an optional clause, such as `when ...`.
  template <typename Clause>
  ast::Expr clause(Clause* tree) const {
    return tree == nullptr ? nullptr : expression(tree->expression());
  }

  /// The name in an optional clause, such as `for Unit`.
  template <typename Clause>
  ast::Name name_in(Clause* tree) const {
    return tree == nullptr ? ast::Name{} : name(tree->name());
  }

  // build_expressions.cpp
  Span span(const antlr4::Token* first, const antlr4::Token* last) const;
  Span span(const antlr4::ParserRuleContext* tree) const { return span(tree->start, tree->stop); }
  ast::Name word(const antlr4::Token* token) const;
  ast::Name name(Tree::NameContext* tree) const;
  std::vector<ast::Name> names(Tree::NamesContext* tree) const;
  ast::Name dotted_name(Tree::DottedNameContext* tree) const;
  ast::Name quoted(Leaf* leaf) const;
  ast::Expr number(Span digits) const;
  ast::Expr primary(Tree::PrimaryContext* tree) const;
  ast::Expr dice(Tree::PrimaryContext* tree) const;
  ast::Expr with_suffixes(ast::Expr value, const antlr4::Token* first,
                          const std::vector<Tree::SuffixContext*>& suffixes) const;
  ast::Expr binary(Tree::BinaryContext* tree) const;
  ast::Expr test_or_value(Tree::TestOrValueContext* tree) const;
  ast::Expr reference(Tree::NameContext* tree) const;
  ast::Expr rule_use(Tree::RuleUseContext* tree) const;
  ast::Template message(Leaf* leaf, Holes holes) const;

  // build_statements.cpp
  ast::Block block(Tree::BlockContext* tree) const;
  ast::Statement statement(Tree::StatementContext* tree) const;
  ast::Statement if_statement(Tree::IfStatementContext* tree) const;
  ast::Statement place_statement(Tree::PlaceStatementContext* tree) const;
  ast::Condition condition(Tree::ConditionContext* tree) const;
  static ast::Change change(const antlr4::ParserRuleContext* tree);

  // build_rules.cpp
  ast::Rule rule(Tree::RuleDefinitionContext* tree) const;
  ast::Rule modifier_rule(Tree::ModifierDefinitionContext* tree) const;
  ast::AmendRule rule_amendment(Tree::RuleAmendmentContext* tree) const;
  void add_members(ast::Rule& rule, Tree::RuleBodyContext* tree) const;
  void add_member(ast::Rule& rule, Tree::RuleMemberContext* tree) const;
  void add_term(ast::Rule& rule, Tree::TermContext* tree) const;
  void set_costs(ast::Rule& rule, Tree::ExpressionContext* tree) const;
  void add_text(ast::Rule& rule, Leaf* text) const;
  void add_effects(std::vector<ast::Effect>& effects, Tree::EffectContext* tree) const;
  ast::Effect action(Tree::ActionContext* tree) const;
  ast::Effect modifier(Tree::ModifierContext* tree) const;
  ast::Effect trigger(Tree::TimingContext* timing, Tree::BlockContext* body) const;
  ast::Effect lasting_trigger(Tree::LastingTriggerContext* tree) const;
  ast::Effect reroll(Tree::RerollContext* tree) const;
  void qualify(ast::Effect& effect, const std::vector<Tree::QualifierContext*>& qualifiers) const;
  ast::Name aim(Tree::AimContext* tree) const;

  // build_declarations.cpp
  ast::Declaration headed(Tree::HeadingContext* heading, Node node) const;
  ast::Declaration header(Tree::HeaderContext* tree) const;
  ast::Declaration definition(Tree::DefinitionContext* tree) const;
  ast::Declaration unassumed(Tree::WholeDeclarationContext* tree) const;
  ast::EnumMember enum_member(Tree::EnumMemberContext* tree) const;
  ast::Type type(Tree::TypeContext* tree) const;
  static ast::Layering layering(Tree::LayeringContext* tree);
  ast::Field field(Tree::FieldContext* tree) const;
  ast::Field field_body(Tree::FieldBodyContext* tree, bool is_state) const;
  std::vector<ast::Parameter> parameters(Tree::ParametersContext* tree) const;
  ast::Routine routine(Tree::RoutineDefinitionContext* tree) const;
  ast::Decision decision(Tree::DecisionDefinitionContext* tree) const;
  ast::Preference preference(Tree::PreferenceContext* tree) const;
  ast::Grid grid(Tree::GridContext* tree) const;
  ast::Category category(Tree::CategoryDefinitionContext* tree) const;
  ast::Limit limit(Tree::LimitDefinitionContext* tree) const;
  ast::Selection selection(Tree::SelectionContext* tree) const;

  // build_changes.cpp
  ast::Declaration amendment(Tree::AmendmentContext* tree) const;
  ast::AmendUnit unit_amendment(Tree::SettingsContext* tree) const;
  ast::AmendRecord type_amendment(Tree::TypeAmendmentContext* tree) const;
  ast::AmendEnum::Addition new_member(Tree::NewMemberContext* tree) const;
  ast::Declaration removal(Tree::RemovalContext* tree) const;

  const Sources& sources_;
  std::uint32_t file_;
};

/// Null unless the tree took that labelled alternative.
template <typename Alternative>
Alternative* as(antlr4::ParserRuleContext* tree) {
  return typeid(*tree) == typeid(Alternative) ? static_cast<Alternative*>(tree) : nullptr;
}

inline Kind first_kind(const antlr4::ParserRuleContext* tree) { return tree->start->getType(); }
inline Kind last_kind(const antlr4::ParserRuleContext* tree) { return tree->stop->getType(); }

}  // namespace drillbook::syntax
