#include <fmt/core.h>

#include <filesystem>
#include <limits>
#include <set>

#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/read.h"
#include "tools/battlescribe/summary.h"
#include "tools/cli/flags.h"
#include "tools/cli/session.h"
#include "tools/translate/translate.h"

namespace drillbook::cli {
namespace {

constexpr Flag import_out{"--out", "DIR", "The package's folder; with several games, each gets a folder inside it"};

void save_import(Session& session, const battlescribe::Game& game, const translate::Translation& translation,
                 const std::filesystem::path& folder) {
  battlescribe::Summary summary{game.system, translation, folder,
                                battlescribe::import_rosters(game.rosters, translation)};
  std::vector<translate::File> files = translation.files;
  for (const battlescribe::ImportedRoster& roster : summary.rosters) {
    files.insert(files.end(), roster.lists.begin(), roster.lists.end());
  }
  summary.changes = battlescribe::save_package(folder, files);
  for (const std::string& path : summary.changes.kept) {
    session.report(make_diagnostic(battlescribe::messages::file_kept, {}, {(folder / path).string()}));
  }
  session.print((session.result["systems"].empty() ? "" : "\n") +
                battlescribe::summary_text(summary, session.arguments.has(flags::all)));
  session.result["systems"].push_back(battlescribe::summary_json(summary));
}

void import_data(Session& session) {
  const std::filesystem::path out = session.arguments.value(import_out).value_or("");
  if (session.arguments.operands.empty() || out.empty()) {
    throw UsageError("`import` needs the data, and a folder for the package",
                     "For example: drillbook import downloads/my-game --out my_game");
  }
  std::error_code ignored;
  if (std::filesystem::exists(out, ignored) && !std::filesystem::is_directory(out, ignored)) {
    throw UsageError(fmt::format("`{}` is a file, and `--out` needs a folder", out.string()));
  }
  session.result["systems"] = report::Json::array();
  const battlescribe::Reading reading = battlescribe::read_data(session.arguments.operands);
  for (const Diagnostic& diagnostic : reading.diagnostics) {
    session.report(diagnostic);
  }
  std::set<std::string> ids;
  for (const battlescribe::Game& game : reading.games) {
    try {
      translate::Translation translation = translate::translate(game.system);
      const std::string wanted = translation.id;
      for (int number = 2; !ids.insert(translation.id).second; ++number) {
        translation = translate::translate(game.system, fmt::format("{}_{}", wanted, number));
      }
      save_import(session, game, translation, reading.games.size() == 1 ? out : out / translation.id);
    } catch (const battlescribe::Refusal& refusal) {
      session.report(refusal.diagnostic);
    }
  }
}

[[maybe_unused]] const bool import_added = add_command({
    .rank = 95,
    .name = "import",
    .operands = "FILE_OR_DIR...",
    .most_operands = std::numeric_limits<std::size_t>::max(),
    .summary = "Turns BattleScribe or New Recruit data into a package, and rosters into army lists",
    .examples = {"downloads/my-game --out my_game", "my-game.bsr tournament.rosz --out my_game --json"},
    .flags = {import_out, flags::all},
    .run = import_data,
});

}  // namespace
}  // namespace drillbook::cli
