// What a command is. Each lives in a file of its own in tools/commands, and registers itself.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace drillbook::cli {

class Session;

struct Flag {
  std::string_view name;
  std::string_view value;  // What help calls its value. Empty for a switch.
  std::string_view help;   // Empty if it is hidden.
};

struct Command {
  int rank = 0;  // Help lists the lowest first.
  std::string_view name;
  std::string_view operands;
  std::size_t most_operands = 0;
  std::string_view summary;
  std::vector<std::string_view> examples;
  std::vector<Flag> flags;  // Besides the common ones.
  void (*run)(Session&) = nullptr;
};

/// Meant for a static initialiser, and so always gives true.
bool add_command(Command command);
const std::vector<Command>& commands();
/// Its own, and the common ones that mean something to it.
std::vector<Flag> flags_of(const Command& command);

}  // namespace drillbook::cli
