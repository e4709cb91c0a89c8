// The text of `--help`, made from what each command says of itself.
#pragma once

#include <string>

#include "tools/cli/command.h"

namespace drillbook::cli {

std::string general_help();
std::string command_help(const Command& command);

}  // namespace drillbook::cli
