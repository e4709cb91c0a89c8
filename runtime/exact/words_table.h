// Numbers runs of words in the order in which they are first seen, and keeps them end to end in one array.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "runtime/dice/budget.h"

namespace drillbook::exact {

using WordSpan = std::span<const ir::Word>;

class WordsTable {
 public:
  explicit WordsTable(dice::Budget& budget) : memory_(budget) {}

  /// Their number, and whether they are new. Any span that came from this table is no longer valid.
  std::pair<std::uint32_t, bool> insert(WordSpan words);

  WordSpan operator[](std::size_t number) const {
    const std::size_t begin = number == 0 ? 0 : ends_[number - 1];
    return {words_.data() + begin, ends_[number] - begin};
  }

  std::size_t size() const { return ends_.size(); }
  const std::vector<std::uint64_t>& hashes() const { return hashes_; }
  bool has_hash(std::uint64_t hash) const;
  double bytes() const { return memory_.bytes(); }

  /// Keeps its storage.
  void clear();

 private:
  void grow();

  dice::Holding memory_;
  Words words_;
  std::vector<std::size_t> ends_;
  std::vector<std::uint64_t> hashes_;
  std::vector<std::uint32_t> buckets_;  // Open addressing: one more than a number, or zero if free.
};

}  // namespace drillbook::exact
