// Whether a program's trials can run in vector lanes, and where they are to wait for one another.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "runtime/sample/runner.h"

namespace drillbook::jit {

struct LanePlan {
  std::string_view refusal;  // Empty if the program suits lanes.
  /// Trials queue at each of these, in ascending order. Every loop has one, so the code between them runs forward.
  std::vector<sample::Address> stops;
  std::map<sample::Address, sample::Address> stop_by_head;
  std::size_t op_count = 0;
  ir::Word list_room = 0;  // A trial with a longer list misses.
};

LanePlan plan_lanes(const sample::Prepared& prepared, const Limits& limits);

/// Whether a draw has one total, which is small enough to stand in a LaneTable as itself.
bool total_is_its_own_code(const ir::Draw& draw);

}  // namespace drillbook::jit
