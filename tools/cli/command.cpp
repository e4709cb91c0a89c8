#include "tools/cli/command.h"

#include <algorithm>
#include <utility>

namespace drillbook::cli {
namespace {

std::vector<Command>& registry() {
  static std::vector<Command> registered;
  return registered;
}

}  // namespace

bool add_command(Command command) {
  const auto next =
      std::find_if(registry().begin(), registry().end(), [&](const Command& one) { return one.rank > command.rank; });
  registry().insert(next, std::move(command));
  return true;
}

const std::vector<Command>& commands() { return registry(); }

}  // namespace drillbook::cli
