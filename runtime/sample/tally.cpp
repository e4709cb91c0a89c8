#include "runtime/sample/tally.h"

#include <algorithm>
#include <utility>

#include "runtime/sample/stream.h"

namespace drillbook::sample {
namespace {

/// A node, its bucket and the allocator's own records.
constexpr std::size_t bytes_per_outcome = 96;

}  // namespace

std::size_t HashWords::operator()(const Words& words) const {
  std::uint64_t hash = 0;
  for (const ir::Word word : words) {
    hash = (hash ^ (hash >> 32) ^ static_cast<std::uint64_t>(word)) * golden_ratio + 1;
  }
  return hash;
}

void Tally::add(const Words& outcome, std::uint64_t count) {
  const auto [entry, is_new] = counts_.try_emplace(outcome);
  entry->second += count;
  if (is_new) {
    bytes_ += static_cast<std::int64_t>(bytes_per_outcome + outcome.size() * sizeof(ir::Word));
  }
}

void Tally::absorb(Tally& source) {
  for (const auto& [outcome, count] : source.counts_) {
    add(outcome, count);
  }
  source = {};
}

std::vector<Counted> Tally::take_sorted() {
  std::vector<Counted> sorted;
  sorted.reserve(counts_.size());
  while (!counts_.empty()) {
    auto node = counts_.extract(counts_.begin());
    sorted.push_back({std::move(node.key()), node.mapped()});
  }
  bytes_ = 0;
  std::sort(sorted.begin(), sorted.end(), [](const Counted& a, const Counted& b) { return a.outcome < b.outcome; });
  return sorted;
}

}  // namespace drillbook::sample
