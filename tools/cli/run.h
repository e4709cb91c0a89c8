#pragma once

#include <string>
#include <vector>

namespace drillbook::cli {

/// Carries out a command line, less the program's name, and gives the exit status. Needs the compiler's stack.
int run(const std::vector<std::string>& words);

/// Ends the process at once with a message. For where nothing can be thrown or allocated.
[[noreturn]] void exit_out_of_memory();

}  // namespace drillbook::cli
