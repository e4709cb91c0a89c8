// Takes modules through LLVM's passes and ORC, and owns the machine code that comes out.
#pragma once

#include <llvm-c/LLJIT.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "compiler/jit/frame.h"

namespace drillbook::jit {

enum class Effort : std::uint8_t { least, light, full };

class NativeCode {
 public:
  using Fill = std::function<void(LLVMModuleRef)>;

  /// `fill` must give the module a RunTrials.
  NativeCode(const Fill& fill, Effort effort) : NativeCode(std::vector{fill}, effort) {}
  /// Each part is filled and compiled on a thread of its own, and may call the functions of the others by name.
  NativeCode(const std::vector<Fill>& parts, Effort effort);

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
