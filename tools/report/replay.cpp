#include "tools/report/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "replay_template.h"
#include "tools/report/battle.h"
#include "tools/report/markup.h"

namespace drillbook::report {
namespace {

constexpr std::string_view place_of_data = "{{replay}}";

Json picture_json(const battle::Picture& picture, const Legend& legend) {
  return value_json(legend.read(picture.site, picture.words).front()).at("value");
}

/// Most pieces stand still in most phases, so one that is just as it was is written as null.
Json phases_json(const battle::Recording& recording, const Legend& legend) {
  Json phases = Json::array();
  Json before = Json::array();
  for (const auto& [picture, log] : recording.phases) {
    Json phase = picture_json(picture, legend);
    Json now = phase.at("pieces");
    for (std::size_t piece = 0; piece < std::min(now.size(), before.size()); ++piece) {
      if (now[piece] == before[piece]) {
        phase["pieces"][piece] = nullptr;
      }
    }
    before = std::move(now);
    phase["log"] = log;
    phases.push_back(std::move(phase));
  }
  return phases;
}

Json ending_json(const Battle& battle, const battle::Recording& recording, const Sources& sources) {
  Json ending{{"winner", nullptr}, {"log", recording.closing_log}};
  if (recording.cut_short) {
    ending["log"].push_back("The rest of the game is too long to show.");
  }
  if (const auto* game = std::get_if<battle::Game>(&recording.ending)) {
    ending["verdict"] = verdict_text(battle, *game);
    if (game->winner != battle::neither_side) {
      ending["winner"] = game->winner;
    }
  } else {
    const Diagnostic& fault = std::get<ask::Failure>(recording.ending).diagnostic;
    ending["verdict"] = "Stopped by an error";
    ending["log"].push_back((fault.span.file == 0 ? "" : citation(fault.span, sources) + ": ") + fault.text);
  }
  return ending;
}

}  // namespace

std::string replay_page(const battle::Match& match, const battle::Recording& recording, const Sources& sources) {
  const Legend& legend = match.battle.lowered.legend;
  const Json replay{
      {"title", match.battle.title},
      {"game", fmt::format("Game {}, seed {}", recording.game, recording.seed)},
      {"sides", sides_json(match)},
      // The compiler counts distances in hundredths of a millimetre, just as the table does.
      {"measure", {{"name", legend.measure}, {"ticks", legend.measure_size.get_d()}}},
      {"table", picture_json(*recording.table, legend)},
      {"phases", phases_json(recording, legend)},
      {"ending", ending_json(match.battle, recording, sources)},
  };
  return filled(replay_template, place_of_data, safe_in_script(json_text(replay)));
}

}  // namespace drillbook::report
