// Tells Linux's `perf` which of the rules' functions lies where, if DRILLBOOK_PERF_MAP is set.
#pragma once

#include <llvm-c/LLJIT.h>

#include <string>
#include <vector>

namespace drillbook::jit {

class PerfMap {
 public:
  /// Makes the module's functions visible, so that they can be looked up once it is compiled.
  explicit PerfMap(LLVMModuleRef module);

  /// Adds them to the file in which `perf` looks for this process's generated code.
  void write(LLVMOrcLLJITRef jit) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace drillbook::jit
