// From the words of a command line to its exit status.
#pragma once

#include <string>
#include <vector>

#include "tools/cluster/team.h"

namespace drillbook::cli {

/// Carries out a command line, less the program's name, and gives the exit status. Needs the compiler's stack.
int run(const std::vector<std::string>& words, cluster::Team* team = nullptr);

}  // namespace drillbook::cli
