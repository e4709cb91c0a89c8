// Settles a decision by imagining the game after each candidate, with dice of its own.
#pragma once

#include <cstdint>
#include <variant>

#include "runtime/sample/rollouts.h"

namespace drillbook::sample {

/// Serves one run.
class Search {
 public:
  Search(std::uint64_t seed, std::uint64_t trial, const Limits& limits);

  /// The machine has paused at a `choose`. A fault in an imagined game is a fault of the rules, and ends the real one.
  std::variant<ir::Word, Fault> choose(const Machine& paused, Rollouts& rollouts);

 private:
  Stream seeds_;
  __int128_t steps_left_;
};

}  // namespace drillbook::sample
