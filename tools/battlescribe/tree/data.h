// BattleScribe and New Recruit data as one plain tree, whether it was saved as XML or as JSON.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace drillbook::battlescribe {

/// Always in the XML form of version 2.03: `<costs><cost/></costs>`, with `description` and `comment` as children.
struct Element {
  std::string tag;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::string text;
  std::vector<Element> children;
  std::shared_ptr<const std::string> file;  // As the user would name it. One copy serves a whole file.
  std::size_t line = 0;

  /// Null if absent, for when that differs from empty.
  const std::string* find_attribute(std::string_view name) const {
    for (const auto& [key, value] : attributes) {
      if (key == name) {
        return &value;
      }
    }
    return nullptr;
  }

  /// Empty if absent.
  const std::string& attribute(std::string_view name) const {
    static const std::string none;
    const std::string* value = find_attribute(name);
    return value != nullptr ? *value : none;
  }

  bool flag(std::string_view name, bool if_absent = false) const {
    const std::string* value = find_attribute(name);
    return value != nullptr ? *value == "true" || *value == "1" : if_absent;
  }

  /// The child with this tag, or an empty element: `rule.child("description").text`.
  const Element& child(std::string_view name) const {
    static const Element none;
    for (const Element& each : children) {
      if (each.tag == name) {
        return each;
      }
    }
    return none;
  }

  /// The items of a plural wrapper, in order: `entry.items("costs")`.
  const std::vector<Element>& items(std::string_view wrapper) const { return child(wrapper).children; }

  /// "Orcs.cat:12"
  std::string place() const { return (file ? *file : std::string()) + ":" + std::to_string(line); }
};

/// A `gameSystem` and every `catalogue` written for it, each once, in order of name.
struct System {
  Element game;
  std::vector<Element> catalogues;
};

}  // namespace drillbook::battlescribe
