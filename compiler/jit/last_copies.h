// Finds the copies of a list after which nothing reads it, so that it can give up its storage instead.
#pragma once

#include <vector>

#include "runtime/sample/code.h"

namespace drillbook::jit {

/// By address.
std::vector<bool> find_last_copies(const sample::Code& code);

}  // namespace drillbook::jit
