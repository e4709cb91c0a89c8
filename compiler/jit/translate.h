// Translates flat code to LLVM's IR.
#pragma once

#include <llvm-c/Types.h>

#include "compiler/jit/survey.h"
#include "runtime/sample/runner.h"

namespace drillbook::jit {

/// Adds RunTrials to the module, with the entry function inside its loop, and a function for each other one reached.
/// The module refers to no symbol outside itself.
void translate(const sample::Prepared& prepared, const Survey& survey, const Limits& limits, LLVMModuleRef target);

}  // namespace drillbook::jit
