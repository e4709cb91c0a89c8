// Divides a program among modules, which LLVM can compile side by side.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler/jit/survey.h"

namespace drillbook::jit {

/// The functions of each part. The parts are of about equal size, one for each core if there is enough to do.
std::vector<std::vector<std::size_t>> share_out(const sample::Code& code, const Survey& survey);

}  // namespace drillbook::jit
