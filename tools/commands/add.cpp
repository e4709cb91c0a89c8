#include "compiler/link/locate.h"
#include "tools/packages/command_line.h"
#include "tools/packages/lock_file.h"

namespace drillbook::cli {
namespace {

void add_packages(Session& session) {
  const std::vector<std::string>& sources = session.arguments.operands;
  const std::string tag = session.arguments.value(packages::tag_flag).value_or("");
  if (sources.empty()) {
    throw UsageError("`add` needs a folder, a zip, a git URL or a lock file", "For example: drillbook add my_game.zip");
  }
  if (!tag.empty() && (sources.size() > 1 || link::ending_of(sources.front()) == ".lock")) {
    throw UsageError("`--tag` is for one git repository", "For several, write each as URL#TAG.");
  }
  packages::change_packages(session, [&](packages::Transaction& transaction) {
    for (const std::string& source : sources) {
      if (link::ending_of(source) == ".lock") {
        packages::install_locked(packages::read_lock(source), transaction);
      } else {
        transaction.install(packages::fetch(packages::origin_named(source, tag)));
      }
    }
  });
}

[[maybe_unused]] const bool add_added = add_command({
    .rank = 170,
    .name = "add",
    .operands = "SOURCE...",
    .most_operands = packages::most_packages,
    .summary = "Installs a ruleset from a folder, a zip, a git URL or a lock file",
    .examples = {"my_game.zip", "https://example.org/my_game.git --tag v1.2", "drillbook.lock"},
    .flags = {packages::tag_flag, packages::force_flag},
    .run = add_packages,
});

}  // namespace
}  // namespace drillbook::cli
