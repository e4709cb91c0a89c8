// Turns failures into exceptions, which is how a part fails.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>

#include "compiler/driver/compilation.h"
#include "tools/os/save.h"

namespace drillbook::bench {

/// For a compilation that has just failed.
inline std::runtime_error first_error(Compilation& compilation) {
  return std::runtime_error(render(compilation.diagnostics.take().at(0), compilation.sources, false));
}

inline void save_or_throw(const std::filesystem::path& file, std::string_view text) {
  if (const std::error_code error = os::save_file(file, text)) {
    throw std::runtime_error("could not write " + file.string() + ": " + error.message());
  }
}

}  // namespace drillbook::bench
