#include "tools/packages/command_line.h"

namespace drillbook::cli {
namespace {

void remove_packages(Session& session) {
  if (session.arguments.operands.empty()) {
    throw UsageError("`remove` needs the name of a package", "`drillbook list` shows those that are installed.");
  }
  packages::change_packages(session, [&](packages::Transaction& transaction) {
    for (const std::string& name : session.arguments.operands) {
      transaction.remove(name);
    }
  });
}

[[maybe_unused]] const bool remove_added = add_command({
    .rank = 173,
    .name = "remove",
    .operands = "PACKAGE...",
    .most_operands = packages::most_packages,
    .summary = "Uninstalls packages",
    .examples = {"my_game"},
    .flags = {packages::force_flag},
    .run = remove_packages,
});

}  // namespace
}  // namespace drillbook::cli
