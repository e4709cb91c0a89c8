#include <set>

#include "tools/packages/command_line.h"

namespace drillbook::cli {
namespace {

void update_packages(Session& session) {
  const std::vector<std::string>& operands = session.arguments.operands;
  const auto tag = session.arguments.value(packages::tag_flag);
  if (tag && operands.size() != 1) {
    throw UsageError("`--tag` is for one package", "For example: drillbook update my_game --tag v1.3");
  }
  packages::change_packages(session, [&](packages::Transaction& transaction) {
    std::set<std::string> names(operands.begin(), operands.end());
    if (operands.empty()) {
      for (const packages::Shelved& shelved : packages::shelved_in(packages::installed_folder())) {
        if (shelved.origin) {
          names.insert(shelved.package.name);
        }
      }
    }
    for (const std::string& name : names) {
      const packages::Origin old = packages::added_package(name).origin.value_or(packages::Origin{});
      transaction.install(packages::fetch({old.source, tag.value_or(old.tag)}), name);
    }
  });
}

[[maybe_unused]] const bool update_added = add_command({
    .rank = 172,
    .name = "update",
    .operands = "[PACKAGE...]",
    .most_operands = packages::most_packages,
    .summary = "Installs packages again from where they came",
    .examples = {"my_game", "my_game --tag v1.3"},
    .flags = {packages::tag_flag, packages::force_flag},
    .run = update_packages,
});

}  // namespace
}  // namespace drillbook::cli
