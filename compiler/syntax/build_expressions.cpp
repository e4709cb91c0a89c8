#include <utility>

#include "compiler/syntax/builder.h"
#include "compiler/syntax/explain.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/messages.h"
#include "compiler/syntax/parse.h"

namespace drillbook::syntax {
namespace {

template <typename Node>
ast::Expr make(Node node, Span span) {
  return std::make_shared<const ast::Expression>(ast::Expression{std::move(node), span});
}

ast::Operator operator_of(const antlr4::Token* token) {
  switch (token->getType()) {
    case Lex::OR: return ast::Operator::either;
    case Lex::AND: return ast::Operator::both;
    case Lex::EQUAL: return ast::Operator::equal;
    case Lex::NOT_EQUAL: return ast::Operator::not_equal;
    case Lex::LESS: return ast::Operator::less;
    case Lex::LESS_EQUAL: return ast::Operator::less_equal;
    case Lex::GREATER: return ast::Operator::greater;
    case Lex::GREATER_EQUAL: return ast::Operator::greater_equal;
    case Lex::HAS: return ast::Operator::has;
    case Lex::IN: return ast::Operator::in;
    case Lex::IS: return ast::Operator::is;
    case Lex::DOTS: return ast::Operator::range;
    case Lex::PLUS: return ast::Operator::add;
    case Lex::MINUS: return ast::Operator::subtract;
    case Lex::TIMES: return ast::Operator::multiply;
    case Lex::SLASH: return ast::Operator::divide;
    default: return ast::Operator::modulo;
  }
}

bool compares(const Tree::BinaryContext* tree) {
  return tree != nullptr && Lexeme{tree->op->getType()}.is_comparison();
}

ast::Expr call_or_die(ast::Expr callee, std::vector<ast::Argument> arguments, Span span) {
  const auto* reference = std::get_if<ast::Reference>(&callee->node);
  if (reference != nullptr && reference->name == "d" && arguments.size() == 1 && arguments[0].label.empty()) {
    return make(ast::Dice{nullptr, arguments[0].value}, span);
  }
  return make(ast::Call{std::move(callee), std::move(arguments)}, span);
}

}  // namespace

Span Builder::span(const antlr4::Token* first, const antlr4::Token* last) const {
  return {file_, static_cast<std::uint32_t>(first->getStartIndex()), static_cast<std::uint32_t>(last->getStopIndex())};
}

ast::Name Builder::word(const antlr4::Token* token) const {
  const Span place = span(token, token);
  return {plain_form(sources_.text(place)), place};
}

ast::Name Builder::name(Tree::NameContext* tree) const { return tree == nullptr ? ast::Name{} : word(tree->start); }

std::vector<ast::Name> Builder::names(Tree::NamesContext* tree) const {
  return tree == nullptr ? std::vector<ast::Name>{} : each(tree->name(), &Builder::name);
}

ast::Name Builder::dotted_name(Tree::DottedNameContext* tree) const {
  const std::string first = word(tree->start).text;
  return {tree->start == tree->stop ? first : first + "." + word(tree->stop).text, span(tree)};
}

ast::Name Builder::quoted(Leaf* leaf) const {
  if (leaf == nullptr) {
    return {};
  }
  const ast::Name written = word(leaf->getSymbol());
  return {unescape(between_quotes(written.text)), written.span};
}

ast::Expr Builder::number(Span digits) const {
  if (std::optional<Diagnostic> notation = explain_notation(sources_.text(digits), digits)) {
    throw Mistake{std::move(*notation)};
  }
  std::optional<ast::Number> value = parse_number(sources_.text(digits));
  if (!value) {
    reject(messages::number_too_large, digits);
  }
  return make(std::move(*value), digits);
}

ast::Expr Builder::reference(Tree::NameContext* tree) const {
  return make(ast::Reference{name(tree).text}, span(tree));
}

ast::Expr Builder::primary(Tree::PrimaryContext* tree) const {
  const Span place = span(tree);
  switch (first_kind(tree)) {
    case Lex::PLUS:
    case Lex::NUMBER: return number(span(tree->stop, tree->stop));
    case Lex::QUOTED: return make(ast::Text{quoted(tree->QUOTED()).text}, place);
    case Lex::TRUE:
    case Lex::FALSE: return make(ast::Truth{first_kind(tree) == Lex::TRUE}, place);
    case Lex::NONE: return make(ast::None{}, place);
    case Lex::OPEN_SQUARE: return make(ast::List{each(tree->list()->expression(), &Builder::expression)}, place);
    case Lex::OPEN_ROUND: return tree->children.size() == 1 ? clause(tree->group(0)) : dice(tree);
    case Lex::ONE_DIE:
    case Lex::SOME_DICE:
    case Lex::DICE_COUNT: return dice(tree);
    default: return make(ast::Reference{word(tree->start).text}, place);
  }
}

ast::Expr Builder::dice(Tree::PrimaryContext* tree) const {
  const auto digits_beside_d = [&](const antlr4::Token* token, bool after) {
    const Span place = span(token, token);
    const std::string_view text = sources_.text(place);
    const std::size_t d = text.find_first_of("dD");
    const std::string_view digits = after ? text.substr(d + 1) : text.substr(0, d);
    return digits.empty() ? nullptr : number(sources_.span_of(digits, place));
  };
  const std::vector<Tree::GroupContext*> groups = tree->group();
  ast::Expr count = first_kind(tree) == Lex::OPEN_ROUND ? clause(groups.front()) : digits_beside_d(tree->start, false);
  ast::Expr sides = last_kind(tree) == Lex::CLOSE_ROUND ? clause(groups.back()) : digits_beside_d(tree->stop, true);
  return make(ast::Dice{std::move(count), std::move(sides)}, span(tree));
}

ast::Expr Builder::with_suffixes(ast::Expr value, const antlr4::Token* first,
                                 const std::vector<Tree::SuffixContext*>& suffixes) const {
  for (Tree::SuffixContext* suffix : suffixes) {
    const Span place = span(first, suffix->stop);
    switch (first_kind(suffix)) {
      case Lex::DOT: value = make(ast::Member{value, word(suffix->stop)}, place); break;
      case Lex::OPEN_SQUARE: value = make(ast::Index{value, clause(suffix)}, place); break;
      default: value = call_or_die(value, arguments(suffix->arguments()), place);
    }
  }
  return value;
}

ast::Expr Builder::binary(Tree::BinaryContext* tree) const {
  auto* left = static_cast<Tree::ExpressionContext*>(tree->children.front());
  auto* right = static_cast<Tree::ExpressionContext*>(tree->children.back());
  if (compares(tree) && compares(as<Tree::BinaryContext>(left))) {
    reject(messages::chained_comparison, span(tree->op, tree->op));
  }
  if (tree->op->getType() == Lex::HAS && first_kind(right) == Lex::NOT) {
    reject(messages::misplaced_not, span(tree->op, right->start));
  }
  return make(ast::Binary{operator_of(tree->op), expression(left), expression(right)}, span(tree));
}

ast::Expr Builder::expression(Tree::ExpressionContext* tree) const {
  if (tree == nullptr) {
    return nullptr;
  }
  if (auto* operand = as<Tree::OperandContext>(tree)) {
    return with_suffixes(primary(operand->primary()), tree->start, operand->suffix());
  }
  if (auto* pair = as<Tree::BinaryContext>(tree)) {
    return binary(pair);
  }
  if (auto* prefixed = as<Tree::PrefixedContext>(tree)) {
    return first_kind(tree) == Lex::NOT ? make(ast::Not{clause(prefixed)}, span(tree))
                                        : make(ast::Negate{clause(prefixed)}, span(tree));
  }
  const std::vector<ast::Expr> parts =
      each(static_cast<Tree::ConditionalContext*>(tree)->expression(), &Builder::expression);
  return make(ast::Conditional{parts[0], parts[1], parts[2]}, span(tree));
}

ast::Expr Builder::test_or_value(Tree::TestOrValueContext* tree) const {
  ast::Expr value = clause(tree);
  return value && tree->op != nullptr ? make(ast::Test{operator_of(tree->op), value}, span(tree)) : value;
}

std::vector<ast::Argument> Builder::arguments(Tree::ArgumentsContext* tree) const {
  std::vector<ast::Argument> built;
  for (Tree::ArgumentContext* argument : tree->argument()) {
    built.push_back({name(argument->name()), test_or_value(argument->testOrValue())});
  }
  return built;
}

ast::Expr Builder::rule_use(Tree::RuleUseContext* tree) const {
  ast::Expr rule = reference(tree->name());
  return tree->arguments() == nullptr ? rule : make(ast::Call{rule, arguments(tree->arguments())}, span(tree));
}

ast::Template Builder::message(Leaf* leaf, Holes holes) const {
  if (leaf == nullptr) {
    return {};
  }
  const Span whole = span(leaf->getSymbol(), leaf->getSymbol());
  const std::string_view text = between_quotes(sources_.text(whole));
  ast::Template parts;
  std::size_t done = 0;
  const auto add_text_up_to = [&](std::size_t end) {
    if (const std::string_view piece = text.substr(done, end - done); !piece.empty()) {
      parts.push_back(make(ast::Text{unescape(plain_form(piece))}, sources_.span_of(piece, whole)));
    }
  };
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
    const std::size_t close = text.find_first_of("{}", open + 1);
    Diagnostics faults;
    ast::Expr value;
    if (close != std::string_view::npos && text[close] == '}') {
      value = parse_expression(sources_, sources_.span_of(text.substr(open + 1, close - open - 1), whole), faults);
    } else {
      faults.report(messages::unclosed_hole, sources_.span_of(text.substr(open, 1), whole));
    }
    if (value) {
      add_text_up_to(open);
      parts.push_back(std::move(value));
      done = close + 1;
    } else if (holes == Holes::strict) {
      throw Mistake{faults.take().front()};
    }
  }
  add_text_up_to(text.size());
  return parts;
}

}  // namespace drillbook::syntax
