// Translates flat code to LLVM's IR.
#pragma once

#include <vector>

#include "compiler/jit/native_code.h"
#include "compiler/jit/survey.h"
#include "runtime/sample/runner.h"

namespace drillbook::jit {

/// What fills the program's modules: with RunTrials, which has the entry function inside its loop, and a function for
/// each other one reached. They refer to no symbol but each other's. The arguments must outlive the result.
std::vector<NativeCode::Fill> translate(const sample::Prepared& prepared, const Survey& survey, const Limits& limits);

}  // namespace drillbook::jit
