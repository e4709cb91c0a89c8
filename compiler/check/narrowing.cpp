#include "compiler/check/narrowing.h"

#include <algorithm>

namespace drillbook::check {
namespace {

std::string step_of(const Node& node) {
  return "<" + std::to_string(static_cast<int>(node.kind)) + ":" + std::to_string(node.id) + ">";
}

bool gives_the_same_twice(const Model& model, const Node& node) {
  switch (node.kind) {
    case Does::call: return model.routines[node.id].kind <= Routine::Kind::table;
    case Does::literal:
    case Does::local:
    case Does::stored:
    case Does::printed:
    case Does::part:
    case Does::index:
    case Does::setting:
    case Does::convert: return true;
    default: return false;
  }
}

std::optional<std::string> path_of(const Model& model, const Node& node) {
  if (node.is(Does::unwrap)) {
    return path_of(model, node[0]);
  }
  if (!gives_the_same_twice(model, node)) {
    return std::nullopt;
  }
  std::string path = step_of(node) + std::to_string(node.numerator) + "/" + std::to_string(node.denominator) + "(";
  for (const Node& child : node.children) {
    const auto inner = path_of(model, child);
    if (!inner) {
      return std::nullopt;
    }
    path += *inner;
  }
  return path + ")";
}

bool knows(const std::vector<std::string>& facts, const std::string& fact) {
  return std::find(facts.begin(), facts.end(), fact) != facts.end();
}

void learn(Scope& scope, const Node& value) {
  if (const auto path = path_of(scope.model, value); path && !knows(scope.facts, *path)) {
    scope.facts.push_back(*path);
  }
}

}  // namespace

void assume(Scope& scope, const Node& condition, bool outcome) {
  if (condition.is(Does::is_none) && !outcome) {
    learn(scope, condition[0]);
  } else if (condition.is(Does::invert)) {
    assume(scope, condition[0], !outcome);
  } else if (condition.is_binary(outcome ? ast::Operator::both : ast::Operator::either)) {
    assume(scope, condition[0], outcome);
    assume(scope, condition[1], outcome);
  }
}

void note_assignment(Scope& scope, const Node& place, bool is_present) {
  const Node* changed = &place;
  while (changed->is(Does::index) || changed->is(Does::unwrap)) {
    changed = &(*changed)[0];
  }
  const std::string step = step_of(*changed);
  std::erase_if(scope.facts, [&](const std::string& fact) { return fact.find(step) != std::string::npos; });
  if (is_present && place.type.is(Is::optional)) {
    learn(scope, place);
  }
}

void join_facts(Scope& scope, const std::vector<std::string>& other) {
  std::erase_if(scope.facts, [&](const std::string& fact) { return !knows(other, fact); });
}

Node narrowed(const Scope& scope, Node node) {
  if (!node.type.is(Is::optional) || scope.facts.empty()) {
    return node;
  }
  const auto path = path_of(scope.model, node);
  if (!path || !knows(scope.facts, *path)) {
    return node;
  }
  const Type item = node.type.item();
  const Span span = node.span;
  return make_node(Does::unwrap, item, span, std::move(node));
}

Node widened(Node node) { return node.is(Does::unwrap) ? std::move(node.children.front()) : std::move(node); }

}  // namespace drillbook::check
