// Notices when a loop comes back to a state that it has had, while remembering only two of its turns.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "runtime/exact/places.h"
#include "runtime/exact/words_table.h"

namespace drillbook::exact {

class Revisits {
 public:
  /// To be told of each place as its states are taken. A wrong yes, from two equal hashes, only costs memory.
  bool found(const Place& place, const WordsTable& states) {
    while (!loops_.empty() && *loops_.back().place < place) {
      loops_.pop_back();
    }
    if (place.kind != Place::Kind::open_turn) {
      return false;
    }
    if (loops_.empty() || loops_.back().place != &place) {
      loops_.push_back({&place});
    }
    Loop& loop = loops_.back();
    const auto any_here = [&](std::span<const std::uint64_t> hashes) {
      // Looking for more than there are now could cost more than the turn itself.
      hashes = hashes.first(std::min(hashes.size(), states.size()));
      return std::any_of(hashes.begin(), hashes.end(), [&](std::uint64_t hash) { return states.has_hash(hash); });
    };
    const bool found = any_here(loop.previous) || any_here(loop.landmark);
    loop.previous = states.hashes();
    if (std::has_single_bit(++loop.turns)) {
      loop.landmark = states.hashes();
    }
    return found;
  }

 private:
  struct Loop {
    const Place* place;
    std::uint64_t turns = 0;
    std::vector<std::uint64_t> previous;
    std::vector<std::uint64_t> landmark;  // Moves on ever less often, so a cycle of any length meets it (Brent).
  };

  std::vector<Loop> loops_;  // Those still going, outermost first.
};

}  // namespace drillbook::exact
