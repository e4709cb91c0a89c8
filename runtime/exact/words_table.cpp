#include "runtime/exact/words_table.h"

#include <algorithm>
#include <bit>

#include "runtime/sample/stream.h"

namespace drillbook::exact {
namespace {

constexpr std::size_t fewest_buckets = 64;
/// Past this many, most look-ups miss the processor's caches.
constexpr std::size_t cached_buckets = std::size_t{1} << 17;

std::uint64_t hash_of(WordSpan words) {
  std::uint64_t hash = words.size();
  for (const ir::Word word : words) {
    hash = (std::rotl(hash, 27) ^ static_cast<std::uint64_t>(word)) * sample::golden_ratio;
  }
  return sample::mix(hash);
}

/// States are short and nearly always equal once their hashes are, so this beats a call to memcmp.
bool are_equal(WordSpan left, WordSpan right) {
  ir::Word difference = left.size() == right.size() ? 0 : 1;
  for (std::size_t i = std::min(left.size(), right.size()); i-- > 0;) {
    difference |= left[i] ^ right[i];
  }
  return difference == 0;
}

}  // namespace

[[gnu::flatten]] std::pair<std::uint32_t, bool> WordsTable::insert(WordSpan words) {
  memory_.budget().spend((buckets_.size() > cached_buckets ? 40 : 6) + words.size());
  if (2 * size() >= buckets_.size()) [[unlikely]] {
    grow();
  }
  const std::uint64_t hash = hash_of(words);
  const std::size_t mask = buckets_.size() - 1;
  std::size_t bucket = hash & mask;
  for (; buckets_[bucket] != 0; bucket = (bucket + 1) & mask) {
    const std::uint32_t number = buckets_[bucket] - 1;
    if (hashes_[number] == hash && are_equal((*this)[number], words)) {
      return {number, false};
    }
  }
  memory_.reserve(words_, words.size());
  words_.insert(words_.end(), words.begin(), words.end());
  memory_.push(ends_, words_.size());
  memory_.push(hashes_, hash);
  buckets_[bucket] = static_cast<std::uint32_t>(size());
  return {buckets_[bucket] - 1, true};
}

bool WordsTable::has_hash(std::uint64_t hash) const {
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t bucket = hash & mask; !buckets_.empty() && buckets_[bucket] != 0; bucket = (bucket + 1) & mask) {
    if (hashes_[buckets_[bucket] - 1] == hash) {
      return true;
    }
  }
  return false;
}

void WordsTable::clear() {
  // The next use is likely to be of about the same size.
  buckets_.assign(std::min(buckets_.size(), std::max(fewest_buckets, std::bit_ceil(4 * size()))), 0);
  words_.clear();
  ends_.clear();
  hashes_.clear();
}

[[gnu::noinline]] void WordsTable::grow() {
  if (size() >= std::size_t{1} << 31) {
    throw dice::Stopped{Fault::Kind::too_many_states};
  }
  const std::size_t count = std::max(fewest_buckets, (buckets_.size() < cached_buckets / 16 ? 4 : 2) * buckets_.size());
  buckets_.clear();
  memory_.reserve(buckets_, count);
  buckets_.resize(count);
  for (std::size_t number = 0; number < size(); ++number) {
    std::size_t bucket = hashes_[number] & (count - 1);
    while (buckets_[bucket] != 0) {
      bucket = (bucket + 1) & (count - 1);
    }
    buckets_[bucket] = static_cast<std::uint32_t>(number + 1);
  }
}

}  // namespace drillbook::exact
