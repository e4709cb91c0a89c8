// Tells Linux's `perf` which of the rules' functions lies where, if DRILLBOOK_PERF_MAP is set.
#pragma once

#include <llvm-c/LLJIT.h>

#include <string>
#include <vector>

namespace drillbook::jit {

/// Adds these functions to the file in which `perf` looks for this process's generated code.
void write_perf_map(LLVMOrcLLJITRef jit, const std::vector<std::string>& names);

}  // namespace drillbook::jit
