#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace drillbook::check {

/// Distinct texts, numbered as they come. Copies share them until one adds another, so that each of a ruleset's many
/// programs can keep them all at no cost.
class Texts {
 public:
  /// Gives its number, which is an old one if the text is.
  int add(const std::string& text);
  std::optional<int> find(const std::string& text) const;

  const std::vector<std::string>& all() const { return store_->texts; }
  const std::string& operator[](std::size_t number) const { return store_->texts[number]; }

 private:
  struct Store {
    std::vector<std::string> texts;
    std::unordered_map<std::string, int> numbers;
  };

  std::shared_ptr<Store> store_ = std::make_shared<Store>();
};

}  // namespace drillbook::check
