#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <system_error>

#include "compiler/link/locate.h"
#include "tools/ask/library.h"
#include "tools/cli/output_path.h"
#include "tools/os/save.h"
#include "tools/os/temporary_folder.h"
#include "tools/packages/command_line.h"
#include "tools/packages/messages.h"
#include "tools/packages/vet.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

constexpr Flag zip_flag{"--out", "FILE.zip", "Where to write it (NAME-VERSION.zip)"};

std::string zip_name(const packages::Package& package) {
  std::string version = package.version;
  std::replace_if(
      version.begin(), version.end(), [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.'; },
      '-');
  return package.name + (version.empty() ? "" : "-") + version + ".zip";
}

/// A copy is checked, so that rules which lean on a file outside their folder are caught by their author.
packages::Package checked_package(const packages::Fetched& fetched) {
  const os::TemporaryFolder scratch;
  const packages::Path unnamed = scratch.path() / ".unnamed";
  packages::write_files(fetched.files, unnamed);
  packages::Package package = packages::describe(unnamed, fetched.origin.source);
  std::filesystem::rename(unnamed, scratch.path() / package.name);
  packages::vet(scratch.path() / package.name, ask::ruleset_folders());
  return package;
}

void pack_package(Session& session) {
  const auto chosen = output_path(session.arguments, zip_flag, {".zip"}, "package");
  std::string source = session.arguments.operands.empty() ? "." : session.arguments.operands.front();
  if (std::error_code ignored; !std::filesystem::exists(source, ignored)) {
    source = ask::ruleset_named(source).value_or(source).string();
  }
  packages::attempt(session, [&] {
    const packages::Fetched fetched = packages::fetch(packages::origin_named(source, ""));
    const packages::Package package = checked_package(fetched);
    const packages::Path file = chosen.value_or(zip_name(package));
    if (const auto error = os::save_file(file, archive::write_zip(fetched.files))) {
      throw std::system_error(error, file.string());
    }
    if (package.version.empty()) {
      session.report(make_diagnostic(packages::messages::no_version, {}, {package.name}));
    }
    session.result = packages::package_json({package, file, fetched.origin});
    session.result["files"] = fetched.files.size();
    session.print(printable(fmt::format("Wrote {}: {}, in {}.", file.string(), packages::name_and_version(package),
                                        report::counted(fetched.files.size(), "file"))) +
                  "\n");
  });
}

[[maybe_unused]] const bool pack_added = add_command({
    .rank = 174,
    .name = "pack",
    .operands = "[FOLDER]",
    .most_operands = 1,
    .summary = "Checks a ruleset's folder, and zips it for others to add",
    .examples = {"my_game", "my_game --out my_game.zip"},
    .flags = {zip_flag},
    .run = pack_package,
});

}  // namespace
}  // namespace drillbook::cli
