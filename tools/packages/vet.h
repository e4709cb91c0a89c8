// Whether a package is fit to install or to send out.
#pragma once

#include <vector>

#include "tools/packages/contents.h"

namespace drillbook::packages {

/// Throws Refusal unless its bases are in these folders, and new enough, and it passes `check`.
void vet(const Path& path, const std::vector<Path>& folders);

}  // namespace drillbook::packages
