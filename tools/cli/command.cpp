#include "tools/cli/command.h"

#include <algorithm>
#include <utility>

#include "tools/cli/flags.h"

namespace drillbook::cli {
namespace {

std::vector<Command>& registry() {
  static std::vector<Command> registered;
  return registered;
}

/// Variants and limits mean nothing to the other commands.
bool runs_rules(const Command& command) {
  return command.operands.find("RULES") != std::string_view::npos ||
         command.operands.find("QUERY") != std::string_view::npos;
}

}  // namespace

bool add_command(Command command) {
  const auto next =
      std::find_if(registry().begin(), registry().end(), [&](const Command& one) { return one.rank > command.rank; });
  registry().insert(next, std::move(command));
  return true;
}

const std::vector<Command>& commands() { return registry(); }

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> all = command.flags;
  all.push_back(flags::json);
  if (!runs_rules(command)) {
    return all;
  }
  all.insert(all.end(), {flags::with, flags::show_ir});
  for (const flags::LimitFlag& limit : flags::limits) {
    all.push_back(limit.flag);
  }
  return all;
}

}  // namespace drillbook::cli
