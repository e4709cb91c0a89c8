// How often each outcome came up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "runtime/ir/run.h"

namespace drillbook::sample {

struct Counted {
  Words outcome;
  std::uint64_t count = 0;

  bool operator==(const Counted&) const = default;
};

struct HashWords {
  std::size_t operator()(const Words& words) const;
};

class Tally {
 public:
  void add(const Words& outcome, std::uint64_t count);

  /// Both leave the source empty.
  void absorb(Tally& source);
  std::vector<Counted> take_sorted();

  /// About how much memory the outcomes take. Depends only on which outcomes there are.
  std::int64_t bytes() const { return bytes_; }

 private:
  std::unordered_map<Words, std::uint64_t, HashWords> counts_;
  std::int64_t bytes_ = 0;
};

}  // namespace drillbook::sample
