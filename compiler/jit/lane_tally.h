// Counts the outcomes that come out of vector lanes, with little more than an addition for most of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/jit/lane_frame.h"
#include "compiler/jit/lane_packing.h"
#include "runtime/sample/code.h"
#include "runtime/sample/tally.h"

namespace drillbook::jit {

class LaneTally {
 public:
  /// There is a field for each word of an outcome, whose lists are padded to the longest.
  LaneTally(const sample::Code& code, const std::vector<PackedField>& fields);

  /// Empties the queues of outcomes. One may go straight on to `tally`, or stay here until `flush`.
  void take(LaneFrame& frame, sample::Tally& tally);
  void flush(LaneFrame& frame, sample::Tally& tally);

 private:
  // Lines of two direct-mapped caches.
  struct PackedLine {
    std::int32_t cell = 0;
    /// Trials in a row take turns among these, so that none waits for the last one's addition.
    std::array<std::uint32_t, 4> counts{};
  };
  struct WideLine {
    Words words;
    std::uint32_t count = 0;
  };

  void take_packed(const LaneQueue& queue, sample::Tally& tally);
  void take_wide(const LaneQueue& queue, sample::Tally& tally);
  void flush_line(PackedLine& line, sample::Tally& tally);
  void add(const Words& padded, std::uint64_t count, sample::Tally& tally);

  const sample::Code& code_;
  const std::vector<PackedField>& fields_;
  std::vector<PackedLine> packed_;
  std::vector<WideLine> wide_;  // Empty until it is wanted.
  Words padded_;
  Words outcome_;
};

}  // namespace drillbook::jit
