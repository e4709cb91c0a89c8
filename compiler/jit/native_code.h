// Takes a module through LLVM's passes and ORC, and owns the machine code that comes out.
#pragma once

#include <llvm-c/LLJIT.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "compiler/jit/frame.h"

namespace drillbook::jit {

enum class Effort : std::uint8_t { least, light, full };

class NativeCode {
 public:
  /// `fill` must give the module a RunTrials.
  NativeCode(const std::function<void(LLVMModuleRef)>& fill, Effort effort);

  /// Null if LLVM failed.
  RunTrials run_trials() const { return run_trials_; }

 private:
  struct Dispose {
    void operator()(LLVMOrcLLJITRef jit) const;
  };

  std::unique_ptr<LLVMOrcOpaqueLLJIT, Dispose> jit_;
  RunTrials run_trials_ = nullptr;
};

}  // namespace drillbook::jit
