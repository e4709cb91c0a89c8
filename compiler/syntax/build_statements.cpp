#include <utility>

#include "compiler/syntax/builder.h"

namespace drillbook::syntax {

ast::Block Builder::block(Tree::BlockContext* tree) const {
  return tree == nullptr ? ast::Block{} : each(tree->statement(), &Builder::statement);
}

ast::Statement Builder::statement(Tree::StatementContext* tree) const {
  const Span place = span(tree);
  if (auto* let = as<Tree::LetStatementContext>(tree)) {
    const auto declared = let->type() == nullptr ? std::nullopt : std::optional(type(let->type()));
    return {ast::Let{name_in(let), first_kind(let) == Lex::VAR, declared, clause(let)}, place};
  }
  if (auto* branches = as<Tree::IfStatementContext>(tree)) {
    return if_statement(branches);
  }
  if (auto* loop = as<Tree::WhileStatementContext>(tree)) {
    return {ast::While{clause(loop), block(loop->block())}, place};
  }
  if (auto* loop = as<Tree::ForStatementContext>(tree)) {
    return {ast::For{name_in(loop), clause(loop), clause(loop->filter()), block(loop->block())}, place};
  }
  if (as<Tree::BreakStatementContext>(tree) != nullptr) {
    return {ast::Break{}, place};
  }
  if (auto* result = as<Tree::ReturnStatementContext>(tree)) {
    return {ast::Return{clause(result)}, place};
  }
  if (auto* require = as<Tree::RequireStatementContext>(tree)) {
    ast::Condition required = condition(require->condition());
    return {ast::Require{std::move(required.test), std::move(required.message)}, place};
  }
  if (auto* say = as<Tree::SayStatementContext>(tree)) {
    return {ast::Say{message(say->QUOTED(), Holes::strict)}, place};
  }
  if (auto* end = as<Tree::EndStatementContext>(tree)) {
    return {ast::EndPeriod{name_in(end)}, place};
  }
  if (auto* script = as<Tree::DiceStatementContext>(tree)) {
    return {ast::ScriptDice{each(script->expression(), &Builder::expression)}, place};
  }
  if (auto* refusal = as<Tree::RefusalStatementContext>(tree)) {
    return {ast::Expect{clause(refusal), quoted(refusal->QUOTED()).text}, place};
  }
  if (auto* expect = as<Tree::ExpectStatementContext>(tree)) {
    return {ast::Expect{clause(expect)}, place};
  }
  return place_statement(static_cast<Tree::PlaceStatementContext*>(tree));
}

/// Each `else if` becomes the only statement of the `else` before it.
ast::Statement Builder::if_statement(Tree::IfStatementContext* tree) const {
  std::vector<ast::Statement> branches;
  for (Tree::BranchContext* branch : tree->branch()) {
    branches.push_back({ast::If{clause(branch), block(branch->block())}, span(branch->start, tree->stop)});
  }
  ast::Block rest = block(tree->block());
  for (; !branches.empty(); branches.pop_back()) {
    std::get<ast::If>(branches.back().node).otherwise = std::exchange(rest, {});
    rest.push_back(std::move(branches.back()));
  }
  return std::move(rest.front());
}

ast::Statement Builder::place_statement(Tree::PlaceStatementContext* tree) const {
  Tree::PlaceContext* place = tree->place();
  const ast::Expr root = place->name() != nullptr ? reference(place->name()) : clause(place->group());
  const ast::Expr subject = with_suffixes(root, place->start, place->suffix());
  if (tree->assigning() != nullptr) {
    return {ast::Assign{subject, change(tree->assigning()), clause(tree)}, span(tree)};
  }
  if (tree->ruleUse() != nullptr) {
    return {ast::Gain{subject, rule_use(tree->ruleUse()), name_in(tree->lasting())}, span(tree)};
  }
  if (tree->name() != nullptr) {
    return {ast::Lose{subject, name_in(tree)}, span(tree)};
  }
  return {ast::Evaluate{subject}, span(tree)};
}

ast::Condition Builder::condition(Tree::ConditionContext* tree) const {
  return {clause(tree), message(tree->QUOTED(), Holes::lenient)};
}

ast::Change Builder::change(const antlr4::ParserRuleContext* tree) {
  switch (first_kind(tree)) {
    case Lex::PLUS_ASSIGN: return ast::Change::add;
    case Lex::MINUS_ASSIGN: return ast::Change::subtract;
    case Lex::TIMES_ASSIGN: return ast::Change::multiply;
    case Lex::AT: return last_kind(tree) == Lex::LEAST ? ast::Change::at_least : ast::Change::at_most;
    case Lex::FINALLY: return ast::Change::finally;
    default: return ast::Change::set;
  }
}

}  // namespace drillbook::syntax
