// One thread's dense tables for vector lanes, copied from the alias tables that its scalar code has had to build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/jit/lane_frame.h"
#include "runtime/sample/runner.h"

namespace drillbook::jit {

class LaneTables {
 public:
  /// Until it is updated, every draw from a table misses.
  LaneTables(const sample::Prepared& prepared, LaneFrame& frame);

  /// Does nothing until the trials that have missed since the last update have cost about as much as that did.
  void update(const sample::Tables& source, std::size_t new_misses);

 private:
  using Sources = std::vector<const sample::Tables::Held::value_type*>;

  struct Storage {
    std::vector<std::uint32_t> entries;
    std::vector<std::int32_t> totals;
    std::size_t source_count = 0;
  };

  void rebuild(std::size_t draw, Sources sources);

  const sample::Prepared& prepared_;
  LaneFrame& frame_;
  std::vector<Storage> storage_;  // By draw.
  std::size_t source_count_ = 0;
  std::size_t misses_to_wait_ = 0;
};

}  // namespace drillbook::jit
