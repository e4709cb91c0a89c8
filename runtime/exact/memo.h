// A hash table from three words to a small value, which is emptied in constant time.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/dice/budget.h"

namespace drillbook::exact {

inline std::uint64_t stirred(std::uint64_t hash, ir::Word word) {
  constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
  hash = (hash + static_cast<std::uint64_t>(word)) * golden_ratio;
  return hash ^ (hash >> 32);
}

template <class Value>
class Memo {
 public:
  using Key = std::array<ir::Word, 3>;

  explicit Memo(dice::Budget& budget) : memory_(budget), entries_(first_size) {}

  /// The result lasts until the next `add`.
  const Value* find(const Key& key) const {
    const Entry& entry = entries_[bucket(key)];
    return entry.era == era_ ? &entry.value : nullptr;
  }

  /// The key must be new.
  void add(const Key& key, Value value) {
    if (2 * ++size_ > entries_.size()) [[unlikely]] {
      grow();
    }
    entries_[bucket(key)] = {key, value, era_};
  }

  void clear() {
    ++era_;
    size_ = 0;
  }

 private:
  struct Entry {
    Key key{};
    Value value{};
    std::uint64_t era = 0;  // Those of earlier eras are free.
  };

  static constexpr std::size_t first_size = 256;

  std::size_t bucket(const Key& key) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t at = stirred(stirred(stirred(0, key[0]), key[1]), key[2]) & mask;
    const auto differs = [&](const Key& other) {
      return ((other[0] ^ key[0]) | (other[1] ^ key[1]) | (other[2] ^ key[2])) != 0;
    };
    while (entries_[at].era == era_ && differs(entries_[at].key)) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void grow() {
    memory_.add(entries_.size() * sizeof(Entry));
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (entry.era == era_) {
        entries_[bucket(entry.key)] = entry;
      }
    }
  }

  dice::Holding memory_;
  std::vector<Entry> entries_;
  std::uint64_t era_ = 1;
  std::size_t size_ = 0;
};

}  // namespace drillbook::exact
