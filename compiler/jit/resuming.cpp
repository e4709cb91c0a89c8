#include "compiler/jit/resuming.h"

#include <algorithm>
#include <functional>

namespace drillbook::jit {

using sample::Address;
using sample::Opcode;

std::vector<std::vector<Address>> find_resume_points(const sample::Code& code) {
  std::vector<std::vector<Address>> points(code.routines.size());
  std::vector<bool> is_visited(code.routines.size());
  const std::function<bool(std::size_t)> has_points = [&](std::size_t function) {
    const sample::Routine& routine = code.routines[function];
    for (Address address = routine.begin; address < routine.end && !is_visited[function]; ++address) {
      const Opcode opcode = code.ops[address].code;
      if (opcode == Opcode::choose) {
        points[function].push_back(address + 1);
      } else if (opcode == Opcode::call && has_points(code.callee(address))) {
        points[function].push_back(address);
      }
    }
    is_visited[function] = true;
    return !points[function].empty();
  };
  has_points(ir::index(code.program->entry));
  return points;
}

void trace_resume_path(const sample::Machine& paused, Words& path) {
  const std::vector<sample::Routine>& routines = paused.code.routines;
  path = {0, paused.address + 1};
  for (Address address = paused.address;;) {
    const auto routine = std::partition_point(routines.begin(), routines.end(),
                                              [&](const sample::Routine& each) { return each.end <= address; });
    address = static_cast<Address>(paused.words[routine->return_address]) - 1;
    if (address == 0) {
      break;
    }
    path.push_back(address);
  }
  std::reverse(path.begin(), path.end());
}

}  // namespace drillbook::jit
