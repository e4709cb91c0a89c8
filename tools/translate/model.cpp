#include "tools/translate/model.h"

#include <fmt/format.h>

#include <algorithm>

namespace drillbook::translate {
namespace {

void index_by_id(const Element& element, std::multimap<std::string_view, const Element*>& index) {
  if (const std::string* id = element.find_attribute("id")) {
    index.emplace(*id, &element);
  }
  for (const Element& child : element.children) {
    index_by_id(child, index);
  }
}

}  // namespace

const Node* Node::owner() const { return parent != nullptr && parent->is_group() ? parent->owner() : parent; }

const std::string& Node::attribute(std::string_view key) const {
  const std::string* linked = link != nullptr ? link->find_attribute(key) : nullptr;
  return linked != nullptr ? *linked : entry->attribute(key);
}

Elements Node::items(std::string_view wrapper) const {
  Elements all;
  for (const Element* source : {entry, link}) {
    if (source != nullptr) {
      for (const Element& item : source->items(wrapper)) {
        all.push_back(&item);
      }
    }
  }
  return all;
}

std::set<std::string> Node::filters() const {
  std::set<std::string> all = categories;
  all.insert({"any", entry->attribute("id"), entry->attribute("type")});
  if (link != nullptr) {
    all.insert(link->attribute("id"));
  }
  for (const Node* group = parent; group != nullptr && group->is_group(); group = group->parent) {
    all.insert(group->entry->attribute("id"));
  }
  all.erase("");
  return all;
}

std::vector<Node*> Node::members() const {
  std::vector<Node*> all;
  for (Node* child : children) {
    const std::vector<Node*> more = child->is_group() ? child->members() : std::vector{child};
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

std::vector<Node*> Node::subtree() {
  std::vector<Node*> all{this};
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Node& node = *all[i];
    all.insert(all.end(), node.children.begin(), node.children.end());
  }
  return all;
}

void Package::note(const std::string& kind, const std::string& name, const Element& element) {
  omissions[{kind, name}].insert(&element);
}

void Package::omit(Army& army, const std::string& kind, const std::string& name, const Element& element) {
  army.is_incomplete = true;
  note(kind, name, element);
}

const Element* Package::find(const Army& army, const std::string& id, std::string_view tag) {
  for (const Element* file : army.files) {
    const auto [index, is_new] = elements_by_id.try_emplace(file);
    if (is_new) {
      index_by_id(*file, index->second);
    }
    for (auto [each, end] = index->second.equal_range(id); each != end; ++each) {
      if (each->second->tag == tag) {
        return each->second;
      }
    }
  }
  return nullptr;
}

const Element* Package::find_counted(const Army& army, const std::string& id) {
  for (const char* tag : {"categoryEntry", "selectionEntry", "selectionEntryGroup", "entryLink"}) {
    if (const Element* found = find(army, id, tag)) {
      return found;
    }
  }
  return nullptr;
}

const Element* Package::follow(Army& army, const Element& link, std::string_view tag) {
  const Element* target = find(army, link.attribute("targetId"), tag);
  if (target == nullptr) {
    omit(army, "dangling link",
         fmt::format("{} to {} ({})", link.attribute("name"), link.attribute("targetId"), link.place()), link);
  }
  return target;
}

std::string Package::category_rule(const Army& army, const std::string& id) {
  const Element* category = find(army, id, "categoryEntry");
  if (category == nullptr) {
    return "";
  }
  std::string& rule = category_rules[id];
  if (rule.empty()) {
    rule = names.take(category->attribute("name") + " category");
    rules_file += fmt::format("rule {} {} for Unit\n", rule, in_quotes(category->attribute("name")));
  }
  return rule;
}

std::string Package::selection_of(const Army& army, const std::string& filter, const std::vector<const Node*>& units) {
  if (const std::string category = category_rule(army, filter); !category.empty()) {
    return "Unit with " + category;
  }
  return units.size() == 1 ? units.front()->reference : "Unit where " + is_among(units).about("it");
}

Formula Package::is_among(const std::vector<const Node*>& units) {
  constexpr std::size_t most_written_out = 2;
  std::vector<std::string> references;
  references.reserve(units.size());
  for (const Node* unit : units) {
    references.push_back(unit->reference);
  }
  std::sort(references.begin(), references.end());
  references.erase(std::unique(references.begin(), references.end()), references.end());
  if (references.size() <= most_written_out) {
    return {"($ is " + join(references, " or $ is ") + ")"};
  }
  std::string& name = unit_sets[references];
  if (name.empty()) {
    name = names.take("in set " + std::to_string(unit_sets.size()));
    sets_file += fmt::format("value {}(unit: Unit) -> bool = unit is {}\n", name, join(references, "\n  or unit is "));
  }
  return {name + "($)"};
}

void tally(std::map<const Element*, bool>& tallies, const Element& element, bool is_translated) {
  bool& so_far = tallies.try_emplace(&element, true).first->second;
  so_far = so_far && is_translated;
}

}  // namespace drillbook::translate
