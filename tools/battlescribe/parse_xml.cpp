#include <fmt/core.h>

#include <pugixml.hpp>

#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/parse.h"

namespace drillbook::battlescribe {
namespace {

class XmlReader {
 public:
  XmlReader(const std::string& file, std::string_view text)
      : file_(std::make_shared<const std::string>(file)), lines_(text) {}

  std::string place_at(std::ptrdiff_t offset) {
    return fmt::format("{}:{}", *file_, lines_.line_at(static_cast<std::size_t>(offset)));
  }

  Element read(pugi::xml_node node, std::size_t depth) {
    const std::string_view name = node.name();
    Element element{.tag = std::string(name.substr(name.find(':') + 1)),
                    .file = file_,
                    .line = lines_.line_at(static_cast<std::size_t>(node.offset_debug()))};
    if (depth > most_depth) {
      throw Refusal(messages::too_large, {element.place(), fmt::format("it is nested over {} deep", most_depth)});
    }
    for (auto attribute = node.first_attribute(); !attribute.empty(); attribute = attribute.next_attribute()) {
      element.attributes.emplace_back(attribute.name(), letters(attribute.value(), element));
    }
    for (auto child = node.first_child(); !child.empty(); child = child.next_sibling()) {
      if (child.type() == pugi::node_element) {
        element.children.push_back(read(child, depth + 1));
      } else {
        element.text += letters(child.value(), element);
      }
    }
    return element;
  }

 private:
  // The file is UTF-8, but a numeric reference can still name what is no letter.
  static const char* letters(const char* text, const Element& element) {
    if (!is_utf8(text)) {
      throw Refusal(messages::damaged, {element.place(), "a `&#` reference names no letter"});
    }
    return text;
  }

  std::shared_ptr<const std::string> file_;
  LineCounter lines_;
};

}  // namespace

Element parse_xml(const std::string& file, std::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  XmlReader reader(file, text);
  for (const pugi::xml_node node : document.children()) {
    if (node.type() != pugi::node_doctype) {
      continue;
    }
    const std::string_view declared = node.value();
    // pugixml would leave them unexpanded, which is safe but a misreading.
    if (declared.find("<!ENTITY") != std::string_view::npos) {
      throw Refusal(messages::too_large, {reader.place_at(node.offset_debug()), "it defines XML entities"});
    }
    if (declared.starts_with("html") || declared.starts_with("HTML")) {
      throw Refusal(messages::not_data, {file, "it is a web page"});
    }
  }
  if (!parsed) {
    throw Refusal(messages::damaged, {reader.place_at(parsed.offset), parsed.description()});
  }
  const pugi::xml_node root = document.document_element();
  if (const pugi::xml_node more = root.next_sibling(); !more.empty()) {
    throw Refusal(messages::damaged, {reader.place_at(more.offset_debug()), "more follows its last closing tag"});
  }
  return reader.read(root, 0);
}

}  // namespace drillbook::battlescribe
