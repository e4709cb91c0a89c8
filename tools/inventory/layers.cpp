#include "tools/inventory/layers.h"

#include <variant>

namespace drillbook::inventory {

std::string layer_title(const link::Layer& layer) { return layer.title.empty() ? layer.name : layer.title; }

std::map<int, std::vector<std::string>> armies_by_layer(const link::Ruleset& ruleset) {
  std::map<int, std::vector<std::string>> armies;
  for (const link::Declaration& declaration : ruleset.declarations) {
    if (std::holds_alternative<ast::Army>(declaration.syntax.node)) {
      armies[declaration.layer].push_back(declaration.syntax.name.text);
    }
  }
  return armies;
}

}  // namespace drillbook::inventory
