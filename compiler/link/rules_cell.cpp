#include "compiler/link/rules_cell.h"

#include <memory>
#include <utility>

#include "compiler/link/messages.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

/// At commas, semicolons and line ends outside brackets.
std::vector<std::string_view> split_items(std::string_view text) {
  std::vector<std::string_view> items;
  std::size_t begin = 0;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char sign = text[at];
    if (sign == '(' || sign == '[') {
      ++depth;
    } else if ((sign == ')' || sign == ']') && depth > 0) {
      --depth;
    } else if ((sign == ',' || sign == ';' || sign == '\n') && depth == 0) {
      items.push_back(trimmed(text.substr(begin, at - begin)));
      begin = at + 1;
    }
  }
  items.push_back(trimmed(text.substr(begin)));
  return items;
}

}  // namespace

RulesCells::RulesCells(Catalogue& catalogue) : catalogue_(catalogue) {
  for (const Entry& entry : catalogue.entries) {
    if (std::holds_alternative<ast::Rule>(entry.syntax.node) && !entry.removal && !entry.syntax.title.empty()) {
      const std::string& title = entry.syntax.title.text;
      names_by_title_.emplace(name_from_words(title), entry.syntax.name.text);
      names_by_title_and_signs_.emplace(name_from_words(title) + signs_in(title), entry.syntax.name.text);
    }
  }
}

std::string RulesCells::resolve(const std::string& printed) const {
  if (catalogue_.find(printed) != nullptr) {
    return printed;
  }
  const std::string name = name_from_words(printed);
  const std::string signs = signs_in(printed);
  const bool is_declared = catalogue_.find(name) != nullptr;
  if (const auto exact = names_by_title_and_signs_.find(name + signs);
      exact != names_by_title_and_signs_.end() && !(is_declared && signs.empty())) {
    return exact->second;
  }
  const auto titled = names_by_title_.find(name);
  return is_declared || titled == names_by_title_.end() ? name : titled->second;
}

ast::Expr RulesCells::read_item(Span item) const {
  const Sources& sources = catalogue_.sources;
  const std::string_view text = sources.text(item);
  const std::size_t bracket = text.find('(');
  const std::string_view printed = trimmed(text.substr(0, bracket));
  std::string name = resolve(std::string(printed));
  if (!is_name(name)) {
    catalogue_.diagnostics.report(messages::units_bad_rule, item, {std::string(text)});
    return nullptr;
  }
  ast::Expr rule = std::make_shared<const ast::Expression>(
      ast::Expression{ast::Reference{std::move(name)}, sources.span_of(printed, item)});
  if (bracket == std::string_view::npos) {
    return rule;
  }
  auto arguments = parse_arguments(sources, sources.span_of(text.substr(bracket), item), catalogue_.diagnostics);
  return arguments
             ? std::make_shared<const ast::Expression>(ast::Expression{ast::Call{rule, std::move(*arguments)}, item})
             : nullptr;
}

std::vector<ast::Expr> RulesCells::read(const ast::Name& cell) const {
  std::vector<ast::Expr> rules;
  if (cell.text == "-" || name_from_words(cell.text) == "none") {
    return rules;
  }
  for (const std::string_view item : split_items(catalogue_.sources.text(cell.span))) {
    if (ast::Expr rule = item.empty() ? nullptr : read_item(catalogue_.sources.span_of(item, cell.span))) {
      rules.push_back(std::move(rule));
    }
  }
  return rules;
}

const std::string& rule_name(const ast::Expr& rule) {
  const auto* call = std::get_if<ast::Call>(&rule->node);
  return std::get<ast::Reference>((call != nullptr ? call->callee : rule)->node).name;
}

}  // namespace drillbook::link
