// How a package command gives up.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/source/diagnostics.h"

namespace drillbook::packages {

/// Thrown when a command cannot go on. It carries the text that its diagnostics point into.
struct Refusal {
  std::vector<Diagnostic> diagnostics;
  Sources sources;
};

[[noreturn]] inline void refuse(const Message& message, const std::vector<std::string>& arguments) {
  throw Refusal{{make_diagnostic(message, {}, arguments)}};
}

/// A package is checked in a folder that its user never sees, so its files are named as `shown` has them.
[[noreturn]] void refuse_in(const std::filesystem::path& folder, const std::string& shown, const Sources& sources,
                            std::vector<Diagnostic> diagnostics);

}  // namespace drillbook::packages
