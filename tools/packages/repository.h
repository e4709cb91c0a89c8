// A package's files, from a git repository.
#pragma once

#include "tools/packages/source.h"

namespace drillbook::packages {

/// Reads git's objects and checks nothing out, so no hook, filter or submodule comes into play.
/// Sets the origin's commit. Throws archive::Error.
Files files_in_repository(Origin& origin);

}  // namespace drillbook::packages
