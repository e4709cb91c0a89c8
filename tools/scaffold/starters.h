// The first text of a new game or variant, from the files in templates/.
#pragma once

#include <optional>
#include <string>

#include "compiler/driver/compilation.h"

namespace drillbook::scaffold {

struct Heading {
  std::string name;
  std::string title;
};

struct Base {
  std::string from_anywhere;  // Its name, or a quoted path that holds from any folder.
  std::string from_variant;   // The same, as the new file is to write it.
};

std::string game_text(const Heading& heading);

/// Changes something real in the loaded base, and is tried out first. Nothing if no change to it works.
std::optional<std::string> variant_text(const Heading& heading, const Base& base, Compilation& loaded);

}  // namespace drillbook::scaffold
