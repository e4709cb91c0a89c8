#include <fmt/core.h>

#include <filesystem>
#include <limits>
#include <optional>
#include <set>

#include "compiler/link/locate.h"
#include "tools/ask/library.h"
#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/onto.h"
#include "tools/battlescribe/read.h"
#include "tools/battlescribe/summary.h"
#include "tools/cli/flags.h"
#include "tools/cli/session.h"
#include "tools/report/reference.h"
#include "tools/report/words.h"
#include "tools/translate/base.h"
#include "tools/translate/translate.h"

namespace drillbook::cli {
namespace {

constexpr Flag import_out{"--out", "DIR", "The package's folder; with several games, each gets a folder inside it"};
constexpr Flag import_onto{"--onto", "RULES", "Rules of play, or an adapter to them, for the package to extend"};

void save_import(Session& session, const battlescribe::Game& game, const translate::Translation& translation,
                 const std::filesystem::path& folder, std::vector<battlescribe::ImportedRoster> rosters) {
  battlescribe::Summary summary{game.system, translation, folder, std::move(rosters)};
  summary.onto = session.arguments.value(import_onto).value_or("");
  summary.adapter = summary.onto.empty() ? battlescribe::adapter_for(translation.id) : "";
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

void import_game_onto(Session& session, const battlescribe::Game& game, const std::string& rules,
                      const std::filesystem::path& folder) {
  const link::Ruleset& ruleset = session.compilation.ruleset();
  const std::filesystem::path& file = ruleset.layers[ruleset.top].file;
  try {
    translate::Base base(session.compilation);
    std::vector<battlescribe::ImportedRoster> rosters;
    if (!game.rosters.empty()) {
      // Rosters are priced in a copy of the package, from where a relative path would lead nowhere.
      base.reference = report::reference_to(rules, file, std::nullopt);
      rosters = battlescribe::import_rosters(game.rosters, translate::translate(game.system, "", &base));
    }
    base.reference = report::reference_to(rules, file, folder);
    save_import(session, game, translate::translate(game.system, "", &base), folder, std::move(rosters));
  } catch (const translate::UnfitBase& unfit) {
    throw UsageError(fmt::format("the data cannot be imported onto `{}`: {}", rules, unfit.cause), unfit.fix);
  }
}

/// Without `--onto`, importing again would quietly take away the package's rules of play.
void require_no_earlier_base(const std::filesystem::path& folder) {
  if (const auto earlier = battlescribe::earlier_base(folder)) {
    throw UsageError(fmt::format("the package in `{}` was imported onto `{}`", folder.string(), *earlier),
                     fmt::format("Add `--onto {}`, or choose another folder.", report::shell_word(*earlier)));
  }
}

/// False after reporting why not.
bool load_base(Session& session, const std::string& rules, const std::filesystem::path& folder) {
  if (rules.empty()) {
    throw UsageError("`--onto` needs the name or path of a ruleset");
  }
  const bool is_loaded = session.compilation.load(ask::request_for(rules));
  session.report_compiler();
  if (!is_loaded) {
    return false;
  }
  for (const link::Layer& layer : session.compilation.ruleset().layers) {
    if (link::identity_of(layer.file).parent_path() == link::identity_of(folder)) {
      throw UsageError(fmt::format("`{}` holds `{}`, which the package would extend", folder.string(), layer.name),
                       "Give the package a folder of its own, and `--onto` the rules of play or their adapter.");
    }
  }
  return true;
}

void import_data(Session& session) {
  const std::filesystem::path out = session.arguments.value(import_out).value_or("");
  if (session.arguments.operands.empty() || out.empty()) {
    throw UsageError("`import` needs the data, and a folder for the package",
                     "For example: drillbook import downloads/my-game --out my_game");
  }
  outlast_reader();
  std::error_code ignored;
  if (std::filesystem::exists(out, ignored) && !std::filesystem::is_directory(out, ignored)) {
    throw UsageError(fmt::format("`{}` is a file, and `--out` needs a folder", out.string()));
  }
  session.result["systems"] = report::Json::array();
  const std::optional<std::string> onto = session.arguments.value(import_onto);
  if (onto && !load_base(session, *onto, out)) {
    return;
  }
  const battlescribe::Reading reading = battlescribe::read_data(session.arguments.operands);
  for (const battlescribe::Problem& problem : reading.diagnostics) {
    session.report_in_file(problem, problem.file, problem.line);
  }
  if (onto && reading.games.size() > 1) {
    throw UsageError(fmt::format("`--onto` is for one game, and the data has {}", reading.games.size()),
                     "Give only that game's files.");
  }
  std::set<std::string> ids;
  for (const battlescribe::Game& game : reading.games) {
    try {
      if (onto) {
        import_game_onto(session, game, *onto, out);
        continue;
      }
      translate::Translation translation = translate::translate(game.system);
      const std::string wanted = translation.id;
      for (int number = 2; !ids.insert(translation.id).second; ++number) {
        translation = translate::translate(game.system, fmt::format("{}_{}", wanted, number));
      }
      const std::filesystem::path folder = reading.games.size() == 1 ? out : out / translation.id;
      require_no_earlier_base(folder);
      save_import(session, game, translation, folder, battlescribe::import_rosters(game.rosters, translation));
    } catch (const battlescribe::Refusal& refusal) {
      session.report_in_file(refusal.diagnostic, refusal.diagnostic.file, refusal.diagnostic.line);
    }
  }
}

[[maybe_unused]] const bool import_added = add_command({
    .rank = 95,
    .name = "import",
    .operands = "FILE_OR_DIR...",
    .most_operands = std::numeric_limits<std::size_t>::max(),
    .summary = "Turns BattleScribe or New Recruit data into a package, and rosters into army lists",
    .examples = {"downloads/my-game --out my_game", "my-game.bsr tournament.rosz --out my_game --json",
                 "downloads/my-game --onto my_adapter.drill --out my_game"},
    .flags = {import_out, import_onto, flags::all},
    .run = import_data,
});

}  // namespace
}  // namespace drillbook::cli
