#include "compiler/check/texts.h"

namespace drillbook::check {

int Texts::add(const std::string& text) {
  if (const auto known = find(text)) {
    return *known;
  }
  if (store_.use_count() > 1) {
    store_ = std::make_shared<Store>(*store_);
  }
  const int number = static_cast<int>(store_->texts.size());
  store_->texts.push_back(text);
  store_->numbers.emplace(text, number);
  return number;
}

std::optional<int> Texts::find(const std::string& text) const {
  const auto entry = store_->numbers.find(text);
  return entry == store_->numbers.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace drillbook::check
