// Brings data of format versions 2.00 to 2.02 to the form of 2.03.
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/parse.h"

namespace drillbook::battlescribe {
namespace {

template <typename Visit>
void visit_all(Element& element, const Visit& visit) {
  visit(element);
  for (Element& child : element.children) {
    visit_all(child, visit);
  }
}

std::string take_attribute(Element& element, std::string_view name) {
  std::string value = element.attribute(name);
  std::erase_if(element.attributes, [&](const auto& attribute) { return attribute.first == name; });
  return value;
}

void set_attribute(Element& element, const std::string& name, std::string value) {
  take_attribute(element, name);
  element.attributes.emplace_back(name, std::move(value));
}

Element made_beside(const Element& other, std::string tag, decltype(Element::attributes) attributes = {}) {
  return {.tag = std::move(tag), .attributes = std::move(attributes), .file = other.file, .line = other.line};
}

std::vector<Element>& wrapper_in(Element& element, const std::string& tag) {
  for (Element& child : element.children) {
    if (child.tag == tag) {
      return child.children;
    }
  }
  element.children.push_back(made_beside(element, tag));
  return element.children.back().children;
}

Element link_to_category(const Element& owner, const std::string& category, bool is_primary) {
  return made_beside(owner, "categoryLink",
                     {{"id", owner.attribute("id") + "-" + category},
                      {"targetId", category},
                      {"primary", is_primary ? "true" : "false"}});
}

void upgrade_to_201(Element& root) {
  std::vector<Element> categories;
  visit_all(root, [&](Element& element) {
    if (element.tag == "forceEntry") {
      for (Element& category : std::exchange(wrapper_in(element, "categoryEntries"), {})) {
        Element link = link_to_category(element, category.attribute("id"), false);
        link.attributes.emplace_back("name", category.attribute("name"));
        for (const char* kept : {"constraints", "modifiers"}) {
          wrapper_in(link, kept) = std::exchange(wrapper_in(category, kept), {});
        }
        wrapper_in(element, "categoryLinks").push_back(std::move(link));
        categories.push_back(std::move(category));
      }
    }
    const std::string category = take_attribute(element, "categoryEntryId");
    if (!category.empty() && category != "(No Category)") {
      wrapper_in(element, "categoryLinks").push_back(link_to_category(element, category, true));
    }
    if (element.attribute("scope") == "category") {
      set_attribute(element, "scope", "primary-category");
    }
  });
  std::set<std::string> known;
  for (Element& category : categories) {
    if (known.insert(category.attribute("id")).second) {
      wrapper_in(root, "categoryEntries").push_back(std::move(category));
    }
  }
}

void upgrade_to_202(Element& root) {
  std::map<std::string, std::string> books;
  visit_all(root, [&](Element& element) {
    for (auto& [name, value] : element.attributes) {
      if (name == "costTypeId" || name == "profileTypeId" || name == "characteristicTypeId") {
        name = "typeId";
      } else if (name == "profileTypeName") {
        name = "typeName";
      }
    }
    if (element.tag == "characteristic" && element.find_attribute("value") != nullptr) {
      element.text = take_attribute(element, "value");
    }
    if (const std::string book = take_attribute(element, "book"); !book.empty()) {
      const std::string fresh_id = root.attribute("id") + "-book-" + std::to_string(books.size());
      set_attribute(element, "publicationId", books.try_emplace(book, fresh_id).first->second);
    }
  });
  for (const auto& [title, id] : books) {
    wrapper_in(root, "publications").push_back(made_beside(root, "publication", {{"id", id}, {"name", title}}));
  }
}

void upgrade_to_203(Element& root) {
  visit_all(root, [](Element& element) {
    if (element.tag == "selectionEntry" || element.tag == "selectionEntryGroup" || element.tag == "entryLink") {
      set_attribute(element, "import", "true");
    } else if (element.tag == "catalogueLink") {
      set_attribute(element, "importRootEntries", "true");
    }
  });
}

}  // namespace

bool upgrade(Element& root) {
  const std::string written = root.attribute("battleScribeVersion");
  // Only New Recruit leaves the version out.
  const double version = written.empty() ? 203 : std::round(std::strtod(written.c_str(), nullptr) * 100);
  if (const bool is_known = version >= 200 && version < 300; !is_known) {
    throw Refusal(messages::unsupported_version, {*root.file, written});
  }
  if (version < 201) {
    upgrade_to_201(root);
  }
  if (version < 202) {
    upgrade_to_202(root);
  }
  if (version < 203) {
    upgrade_to_203(root);
  }
  return version <= 203;
}

}  // namespace drillbook::battlescribe
