// A hash table from three words to a small value, which is emptied in constant time.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/sample/stream.h"

namespace drillbook::exact {

/// Every bit of the word has a say in the low bits of the result.
inline std::uint64_t stirred(std::uint64_t word) {
  word = (word ^ (word >> 32)) * sample::golden_ratio;
  return word ^ (word >> 32);
}

/// Two words as one, by products that need not wait for each other.
inline std::uint64_t blended(ir::Word first, ir::Word second) {
  return static_cast<std::uint64_t>(first) * sample::mix_rounds[0].multiplier +
         static_cast<std::uint64_t>(second) * sample::mix_rounds[1].multiplier;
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

  /// Gives the key's value, which is `value` only if the key is new.
  Value add(const Key& key, Value value) {
    Entry& entry = entries_[bucket(key)];
    if (entry.era == era_) {
      return entry.value;
    }
    entry = {{key[0], key[1], key[2]}, value, era_};
    if (2 * ++size_ > mask_) [[unlikely]] {
      grow();
    }
    return value;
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

  static constexpr std::size_t first_size = 64;
  static constexpr std::size_t small_size = 4096;

  std::size_t bucket(const Key& key) const {
    std::size_t at = stirred(static_cast<std::uint64_t>(key[0]) + blended(key[1], key[2])) & mask_;
    const auto differs = [&](const Key& other) {
      return ((other[0] ^ key[0]) | (other[1] ^ key[1]) | (other[2] ^ key[2])) != 0;
    };
    while (entries_[at].era == era_ && differs(entries_[at].key)) {
      at = (at + 1) & mask_;
    }
    return at;
  }

  [[gnu::noinline]] void grow() {
    const std::size_t size = (entries_.size() < small_size ? 4 : 2) * entries_.size();
    memory_.add((size - entries_.size()) * sizeof(Entry));
    mask_ = size - 1;
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
      if (entry.era == era_) {
        entries_[bucket(entry.key)] = entry;
      }
    }
  }

  dice::Holding memory_;
  std::vector<Entry> entries_;
  std::size_t mask_ = first_size - 1;
  std::uint64_t era_ = 1;
  std::size_t size_ = 0;
};

}  // namespace drillbook::exact
