#include "compiler/driver/measures.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "compiler/check/constants.h"
#include "compiler/source/unicode.h"
#include "compiler/syntax/mentions.h"

namespace drillbook {
namespace {

/// Outside prose. The quick search comes first, since it rules out nearly all text.
bool has_number_in(std::string_view text, const std::string& measure) {
  std::size_t at = text.find(measure, 1);
  while (at != std::string_view::npos && !is_digit(text[at - 1])) {
    at = text.find(measure, at + 1);
  }
  return at != std::string_view::npos && std::ranges::any_of(mentions_in(text).names, [&](const Mention& word) {
           return word.name.ends_with(measure) && is_digits(word.name.substr(0, word.name.size() - measure.size()));
         });
}

}  // namespace

bool may_show_distance(const check::Type& type) {
  using check::Is;
  return type.mentions(Is::distance) || type.mentions(Is::text) || type.mentions(Is::record) || type.mentions(Is::unit);
}

bool is_measure_certain(const check::Model& model, const std::vector<Span>& unread, const Sources& sources) {
  std::set<std::string> rivals;
  for (const auto& [name, length] : check::built_in_measures()) {
    rivals.insert(name);
  }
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
