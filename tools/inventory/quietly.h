// Asks the compiler what the user did not ask, without a word of it reaching them.
#pragma once

#include <utility>

#include "compiler/driver/compilation.h"

namespace drillbook::inventory {

/// Gives the work's result, and drops whatever it reports.
template <class Work>
auto quietly(Compilation& compilation, const Work& work) {
  Diagnostics earlier = std::exchange(compilation.diagnostics, {});
  auto result = work();
  compilation.diagnostics = std::move(earlier);
  return result;
}

}  // namespace drillbook::inventory
