#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/parse.h"

namespace drillbook::battlescribe {
namespace {

/// The tag that XML gives the items of a wrapper: `sharedSelectionEntries` holds `selectionEntry`.
std::string item_tag(std::string wrapper) {
  constexpr std::string_view shared = "shared";
  if (wrapper.starts_with(shared) && wrapper.size() > shared.size()) {
    wrapper.erase(0, shared.size());
    wrapper[0] = static_cast<char>(lower_case(static_cast<unsigned char>(wrapper[0])));
  }
  if (wrapper.ends_with("ies")) {
    return wrapper.substr(0, wrapper.size() - 3) + "y";
  }
  if (wrapper.ends_with('s') && wrapper != "alias") {
    wrapper.pop_back();
  }
  return wrapper;
}

/// Builds the tree as the text goes by, which keeps each line and each number as it was written.
class JsonReader final : public nlohmann::json::json_sax_t {
 public:
  JsonReader(const std::string& file, const std::string& text)
      : file_(std::make_shared<const std::string>(file)), stream_(text), lines_(text) {}

  Element read() {
    open_.emplace_back();
    nlohmann::json::sax_parse(stream_, static_cast<nlohmann::json::json_sax_t*>(this));
    for (Element& member : open_[0].element.children.at(0).children) {
      if (member.tag == "gameSystem" || member.tag == "catalogue" || member.tag == "roster") {
        return std::move(member);
      }
    }
    throw Refusal(messages::not_data, {*file_, "it has no `gameSystem`, `catalogue` or `roster`"});
  }

  bool null() override { return true; }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& written) override { return add(written); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& name) override {
    key_ = name;
    return true;
  }
  bool parse_error(std::size_t offset, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    throw Refusal(messages::damaged, {fmt::format("{}:{}", *file_, lines_.line_at(offset)), "it is not whole JSON"});
  }

 private:
  struct Open {
    Element element;
    bool is_array = false;
  };

  Element next_element() {
    const auto offset = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    return {.tag = open_.back().is_array ? item_tag(open_.back().element.tag) : key_,
            .file = file_,
            .line = lines_.line_at(offset)};
  }

  bool open(bool is_array) {
    Element element = next_element();
    if (open_.size() > most_depth) {
      throw Refusal(messages::too_large, {element.place(), fmt::format("it is nested over {} deep", most_depth)});
    }
    open_.push_back({std::move(element), is_array});
    return true;
  }

  bool close() {
    Element closed = std::move(open_.back().element);
    open_.pop_back();
    open_.back().element.children.push_back(std::move(closed));
    return true;
  }

  bool add(std::string value) {
    Element& parent = open_.back().element;
    if (open_.back().is_array || key_ == "description" || key_ == "comment" || key_ == "readme" ||
        key_ == "customNotes") {
      parent.children.push_back(next_element());
      parent.children.back().text = std::move(value);
    } else if (key_ == "$text") {
      parent.text = std::move(value);
    } else {
      parent.attributes.emplace_back(key_, std::move(value));
    }
    return true;
  }

  std::shared_ptr<const std::string> file_;
  std::istringstream stream_;
  LineCounter lines_;
  std::vector<Open> open_;
  std::string key_;
};

}  // namespace

Element parse_json(const std::string& file, const std::string& text) { return JsonReader(file, text).read(); }

}  // namespace drillbook::battlescribe
