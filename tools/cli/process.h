// What the `main` of each program shares.
#pragma once

#include <functional>

namespace drillbook::cli {

/// The whole of a `main`: sets the process up, does the work on the compiler's stack, and gives its exit status.
int run_process(const std::function<int()>& work);

}  // namespace drillbook::cli
