// The name that tests/fuzz knows it by.
#pragma once

#include "tools/os/temporary_folder.h"

namespace drillbook::cli {

using os::TemporaryFolder;

}  // namespace drillbook::cli
