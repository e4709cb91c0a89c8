#include "compiler/jit/perf_map.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>

namespace drillbook::jit {

void write_perf_map(LLVMOrcLLJITRef jit, const std::vector<std::string>& names) {
  if (std::getenv("DRILLBOOK_PERF_MAP") == nullptr) {
    return;
  }
  std::map<LLVMOrcExecutorAddress, std::string> functions;
  for (const std::string& name : names) {
    LLVMOrcExecutorAddress address = 0;
    LLVMConsumeError(LLVMOrcLLJITLookup(jit, &address, name.c_str()));
    functions[address] = name;
  }
  // Each function is taken to end where the next begins, if that is near enough.
  constexpr LLVMOrcExecutorAddress most_bytes = 1 << 17;
  std::ofstream file("/tmp/perf-" + std::to_string(getpid()) + ".map", std::ios::app);
  for (auto function = functions.begin(); function != functions.end(); ++function) {
    const auto next = std::next(function);
    const auto size = next == functions.end() ? most_bytes : std::min(most_bytes, next->first - function->first);
    file << std::hex << function->first << ' ' << size << ' ' << function->second << '\n';
  }
}

}  // namespace drillbook::jit
