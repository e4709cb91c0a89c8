// Counts the outcomes that come out of vector lanes, with no more than an addition for most of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/jit/lane_frame.h"
#include "runtime/sample/code.h"
#include "runtime/sample/tally.h"

namespace drillbook::jit {

class LaneTally {
 public:
  /// An outcome has `words` columns in the queue, where each of its lists is padded to the longest.
  LaneTally(const sample::Code& code, std::size_t words);

  /// Empties the queue. An outcome may go straight on to `tally`, or stay here until `flush`.
  void take(LaneQueue& finished, sample::Tally& tally);
  void flush(sample::Tally& tally);

 private:
  void take_row(const std::int32_t* row, std::size_t turn, sample::Tally& tally);
  void flush_line(std::size_t line, sample::Tally& tally);

  const sample::Code& code_;
  std::size_t words_;
  /// Trials in a row take turns among these, so that none waits for the last one's addition.
  using Counts = std::array<std::uint32_t, 4>;

  std::vector<Counts> counts_;          // By line of a direct-mapped cache.
  std::vector<std::int32_t> outcomes_;  // The same.
  Words outcome_;
};

}  // namespace drillbook::jit
