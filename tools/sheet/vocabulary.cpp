// The names that a Wording knows.
#include <algorithm>
#include <cctype>

#include "tools/sheet/wording.h"

namespace drillbook::sheet {

Wording::Wording(const Compilation& compilation) : sources_(compilation.sources), model_(compilation.model()) {
  const check::Model& model = compilation.model();
  const auto learn = [&](const check::Named& named) {
    // A name with two titles has neither.
    if (const auto [known, is_new] = titles_.emplace(named.name, named.title); known->second != named.title) {
      known->second = check::spaced(named.name);
    }
  };
  std::for_each(model.rules.begin(), model.rules.end(), learn);
  std::for_each(model.units.begin(), model.units.end(), learn);
  std::for_each(model.armies.begin(), model.armies.end(), learn);
  std::for_each(model.categories.begin(), model.categories.end(), learn);
  for (const check::Enumeration& enumeration : model.enums) {
    for (const check::Named& member : enumeration.members) {
      learn(member);
      titles_.emplace(enumeration.name + "." + member.name, member.title);
    }
  }
  for (const link::Declaration& declaration : compilation.ruleset().declarations) {
    const auto* value = std::get_if<ast::Routine>(&declaration.syntax.node);
    const ast::Expr formula = value != nullptr && value->parameters.empty() ? formula_of(*value) : nullptr;
    if (formula && std::holds_alternative<ast::Number>(formula->node)) {
      constants_.emplace(declaration.syntax.name.text, &declaration.syntax);
    }
  }
  for (const check::Routine& routine : model.routines) {
    if (routine.kind != check::Routine::Kind::stat) {
      learn(routine);
      routines_.emplace(routine.name, &routine);
    }
    if (!routine.modifiers.empty()) {
      constants_.erase(routine.name);
    }
  }
  // Where a parameter or a field hides a name, its number must not be printed.
  for (const check::Local& local : model.locals) {
    constants_.erase(local.name);
  }
  for (const check::Field& field : model.fields) {
    constants_.erase(field.name);
    if (field.type.is(check::Is::truth)) {
      flags_.insert(field.name);
    }
  }
}

std::string Wording::title(const std::string& name) const {
  const auto known = titles_.find(name);
  return known != titles_.end() ? known->second : check::spaced(name);
}

ast::Expr formula_of(const ast::Routine& value) {
  const auto* only = value.is_value && value.body.size() == 1 ? std::get_if<ast::Return>(&value.body[0].node) : nullptr;
  return only != nullptr ? only->value : nullptr;
}

std::string capitalised(std::string text) {
  if (!text.empty()) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  }
  return text;
}

}  // namespace drillbook::sheet
