#include "compiler/jit/perf_map.h"

#include <llvm-c/Core.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>

namespace drillbook::jit {

PerfMap::PerfMap(LLVMModuleRef module) {
  if (std::getenv("DRILLBOOK_PERF_MAP") == nullptr) {
    return;
  }
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function != nullptr;
       function = LLVMGetNextFunction(function)) {
    if (LLVMIsDeclaration(function) == 0) {
      LLVMSetLinkage(function, LLVMExternalLinkage);
      std::size_t size = 0;
      const char* name = LLVMGetValueName2(function, &size);
      names_.emplace_back(name, size);
    }
  }
}

void PerfMap::write(LLVMOrcLLJITRef jit) const {
  if (names_.empty()) {
    return;
  }
  std::map<LLVMOrcExecutorAddress, std::string> functions;
  for (const std::string& name : names_) {
    LLVMOrcExecutorAddress address = 0;
    LLVMConsumeError(LLVMOrcLLJITLookup(jit, &address, name.c_str()));
    functions[address] = name;
  }
  // Each function ends where the next begins. The size of the last is not known.
  constexpr LLVMOrcExecutorAddress last_size = 1 << 16;
  std::ofstream file("/tmp/perf-" + std::to_string(getpid()) + ".map", std::ios::app);
  for (auto function = functions.begin(); function != functions.end(); ++function) {
    const auto next = std::next(function);
    file << std::hex << function->first << ' ' << (next == functions.end() ? last_size : next->first - function->first)
         << ' ' << function->second << '\n';
  }
}

}  // namespace drillbook::jit
