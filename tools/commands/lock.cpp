#include <fmt/core.h>

#include <system_error>

#include "compiler/link/locate.h"
#include "tools/os/save.h"
#include "tools/packages/command_line.h"
#include "tools/packages/lock_file.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

constexpr Flag verify_flag{"--verify", "", "Write nothing, and say whether the installed rules are those that it pins"};

void verify_lock(Session& session, const std::string& file) {
  const packages::Lock lock = packages::read_lock(file);
  session.result["lock"] = packages::lock_json(lock, file);
  for (const auto& differences : {packages::package_differences(lock, file), packages::shipped_differences(lock)}) {
    for (const Diagnostic& difference : differences) {
      session.report(difference);
    }
  }
  if (session.status == Status::fine) {
    session.print(fmt::format("The rules are as {} pins them: {}.\n", printable(file),
                              report::counted(lock.packages.size(), "package")));
  }
}

void write_lock(Session& session, const std::string& file) {
  const packages::Transaction no_change_meanwhile(false);
  const packages::Lock lock = packages::lock_of_installed();
  const report::Json json = packages::lock_json(lock, file);
  if (const auto error = os::save_file(file, json.dump(2, ' ', true, report::Json::error_handler_t::replace) + "\n")) {
    throw std::system_error(error, file);
  }
  session.result["lock"] = json;
  session.print(fmt::format("Wrote {}: {}.\n", printable(file), report::counted(lock.packages.size(), "package")));
}

void lock_packages(Session& session) {
  const std::string file = session.arguments.operands.empty() ? "drillbook.lock" : session.arguments.operands.front();
  if (link::ending_of(file) != ".lock") {
    throw UsageError(fmt::format("a lock file needs a name that ends in .lock, not `{}`", file));
  }
  packages::attempt(session, [&] { (session.arguments.has(verify_flag) ? verify_lock : write_lock)(session, file); });
}

[[maybe_unused]] const bool lock_added = add_command({
    .rank = 175,
    .name = "lock",
    .operands = "[FILE.lock]",
    .most_operands = 1,
    .summary = "Pins the installed packages, so that others can add the very same",
    .examples = {"club.lock", "club.lock --verify"},
    .flags = {verify_flag},
    .run = lock_packages,
});

}  // namespace
}  // namespace drillbook::cli
