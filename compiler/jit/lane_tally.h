// Counts the outcomes that come out of vector lanes, with no more than an addition for most of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/jit/lane_frame.h"
#include "runtime/sample/tally.h"

namespace drillbook::jit {

class LaneTally {
 public:
  explicit LaneTally(std::size_t words);

  /// Empties the queue. An outcome may go straight on to `tally`, or stay here until `flush`.
  void take(LaneQueue& finished, sample::Tally& tally);
  void flush(sample::Tally& tally);

 private:
  void take_row(const std::int32_t* row, sample::Tally& tally);
  void flush_line(std::size_t line, sample::Tally& tally);

  std::size_t words_;
  std::vector<std::uint32_t> counts_;   // By line of a direct-mapped cache.
  std::vector<std::int32_t> outcomes_;  // The same.
  Words outcome_;
};

}  // namespace drillbook::jit
