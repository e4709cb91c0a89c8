// Probabilities by key, merged as they come and charged to a budget.
#pragma once

#include <map>

#include "runtime/dice/budget.h"
#include "runtime/dice/cost.h"

namespace drillbook::dice {

template <class Key, class Number>
class Mixture {
 public:
  explicit Mixture(Budget& budget) : budget_(&budget), memory_(budget) {}

  /// `key_words` is how many words the key has on the heap.
  void add(const Key& key, std::size_t key_words, const Number& probability) {
    const auto [entry, is_new] = entries_.try_emplace(key, probability);
    if (is_new) {
      memory_.add(tree_node_bytes + static_cast<double>(sizeof(Key) + 8 * key_words) + bytes_of(probability));
    } else {
      entry->second += probability;
    }
    budget_->spend(tree_node_work + 4 * static_cast<double>(key_words) + work_of(entry->second));
  }

  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  Budget* budget_;
  Holding memory_;
  std::map<Key, Number> entries_;
};

}  // namespace drillbook::dice
