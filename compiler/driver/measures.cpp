#include "compiler/driver/measures.h"

#include <set>
#include <string>
#include <string_view>

#include "compiler/source/unicode.h"
#include "compiler/syntax/skim.h"

namespace drillbook {
namespace {

bool has_number_in(std::string_view text, const std::string& measure) {
  for (std::size_t at = text.find(measure, 1); at != std::string_view::npos; at = text.find(measure, at + 1)) {
    if (std::string_view rest = text.substr(at); is_digit(text[at - 1]) && take_word(rest) == measure) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool may_show_distance(const check::Type& type) {
  using check::Is;
  return type.mentions(Is::distance) || type.mentions(Is::text) || type.mentions(Is::record) || type.mentions(Is::unit);
}

bool is_measure_certain(const check::Model& model, const std::vector<Span>& unread, const Sources& sources) {
  std::set<std::string> rivals{"mm", "cm", "in"};
  for (const check::Measure& measure : model.measures) {
    rivals.insert(measure.name);
  }
  rivals.erase(model.measure);
  for (const Span span : unread) {
    for (const std::string& rival : rivals) {
      if (has_number_in(sources.text(span), rival)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace drillbook
