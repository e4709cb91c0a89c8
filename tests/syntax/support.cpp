#include "tests/syntax/support.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace drillbook::testing {
namespace {

namespace fs = std::filesystem;

std::string_view sign(ast::Operator op) {
  constexpr std::array<std::string_view, 17> signs{"or", "and", "==", "!=", "<", "<=", ">", ">=", "has",
                                                   "in", "is",  "..", "+",  "-", "*",  "/", "mod"};
  return signs.at(static_cast<std::size_t>(op));
}

struct Show {
  std::string operator()(const ast::Number& number) const {
    return fmt::format("{}{}{}", number.numerator, number.is_ratio ? fmt::format("/{}", number.denominator) : "",
                       number.measure);
  }
  std::string operator()(const ast::Truth& truth) const { return truth.value ? "TRUE" : "FALSE"; }
  std::string operator()(const ast::None& /*none*/) const { return "NONE"; }
  std::string operator()(const ast::Text& text) const { return "'" + text.value + "'"; }
  std::string operator()(const ast::Reference& reference) const { return reference.name; }
  std::string operator()(const ast::Dice& dice) const {
    return fmt::format("dice<{} {}>", show(dice.count), show(dice.sides));
  }
  std::string operator()(const ast::List& list) const {
    Strings items;
    for (const ast::Expr& item : list.items) {
      items.push_back(show(item));
    }
    return fmt::format("[{}]", fmt::join(items, " "));
  }
  std::string operator()(const ast::Negate& negate) const { return "(-" + show(negate.operand) + ")"; }
  std::string operator()(const ast::Not& denial) const { return "(not " + show(denial.operand) + ")"; }
  std::string operator()(const ast::Binary& pair) const {
    return fmt::format("({} {} {})", show(pair.left), sign(pair.op), show(pair.right));
  }
  std::string operator()(const ast::Test& test) const {
    return fmt::format("(_ {} {})", sign(test.op), show(test.right));
  }
  std::string operator()(const ast::Conditional& choice) const {
    return fmt::format("({} ? {} : {})", show(choice.condition), show(choice.then), show(choice.otherwise));
  }
  std::string operator()(const ast::Member& member) const { return show(member.object) + "." + member.name.text; }
  std::string operator()(const ast::Index& index) const { return show(index.list) + "[" + show(index.position) + "]"; }
  std::string operator()(const ast::Call& call) const {
    Strings arguments;
    for (const ast::Argument& argument : call.arguments) {
      arguments.push_back((argument.label.empty() ? "" : argument.label.text + ":") + show(argument.value));
    }
    return fmt::format("{}({})", show(call.callee), fmt::join(arguments, " "));
  }
};

}  // namespace

std::string show(const ast::Expr& expression) { return expression ? std::visit(Show{}, expression->node) : "_"; }

Strings texts(const std::vector<ast::Name>& names) {
  Strings found;
  for (const ast::Name& name : names) {
    found.push_back(name.text);
  }
  return found;
}

Strings Reported::codes() const {
  Strings found;
  for (const Diagnostic& diagnostic : diagnostics) {
    found.emplace_back(diagnostic.code);
  }
  return found;
}

std::string Reported::rendered() const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += render(diagnostic, sources, false);
  }
  return text;
}

Parsed::Parsed(const std::string& text) {
  Diagnostics reported;
  file = parse_file(sources, sources.add("test.drill", text), reported);
  diagnostics = reported.take();
}

Strings Parsed::names() const {
  Strings found;
  for (const ast::Declaration& declaration : file.declarations) {
    found.push_back(declaration.name.text + (std::holds_alternative<ast::Broken>(declaration.node) ? "!" : ""));
  }
  return found;
}

std::string tree_of(const std::string& expression) {
  Sources sources;
  Diagnostics diagnostics;
  const ast::Expr tree = parse_expression(sources, sources.add("query", expression), diagnostics);
  return tree ? show(tree) : std::string(diagnostics.take().at(0).code);
}

Folder::Folder(const Files& files) {
  std::string pattern = (fs::temp_directory_path() / "drillbook-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make a temporary folder");
  }
  path = pattern;
  for (const auto& [name, bytes] : files) {
    fs::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << bytes;
  }
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

Linked::Linked(const Files& files, const Strings& variants) {
  const Folder folder(files);
  link::Request request{(folder.path / "main.drill").string(), {}, {folder.path / "rules"}, folder.path / "stdlib"};
  for (const std::string& variant : variants) {
    request.variants.push_back(variant.ends_with(".drill") ? (folder.path / variant).string() : variant);
  }
  Diagnostics reported;
  ruleset = link::link(request, sources, reported);
  diagnostics = reported.take();
}

const link::Declaration& Linked::declaration(const std::string& name) const {
  for (const link::Declaration& declaration : ruleset.value().declarations) {
    if (declaration.syntax.name.text == name) {
      return declaration;
    }
  }
  throw std::runtime_error("nothing is called " + name);
}

Strings Linked::names() const {
  Strings found;
  for (const link::Declaration& declaration : ruleset.value().declarations) {
    found.push_back(declaration.syntax.name.text);
  }
  return found;
}

Strings Linked::units() const {
  Strings found;
  for (const link::Unit& unit : ruleset.value().units) {
    std::string text = fmt::format("{}{}{} '{}'", unit.army, unit.army.empty() ? "" : ".", unit.id.text, unit.title);
    for (const link::Cell& cell : unit.cells) {
      text += fmt::format(" {}={}", cell.column.text, cell.text.text);
    }
    for (const ast::Setting& setting : unit.settings) {
      text += fmt::format(" {}:{}", setting.field.text, show(setting.value));
    }
    for (const ast::Expr& rule : unit.rules) {
      text += " +" + show(rule);
    }
    found.push_back(text);
  }
  return found;
}

}  // namespace drillbook::testing
