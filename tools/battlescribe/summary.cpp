#include "tools/battlescribe/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "tools/report/words.h"

namespace drillbook::battlescribe {
namespace {

constexpr std::size_t names_shown = 3;

template <typename... Arguments>
std::string safe_line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return printable(fmt::format(format, std::forward<Arguments>(arguments)...)) + "\n";
}

std::string points_text(double points) { return fmt::format("{:.12g}", points); }

std::string ruleset_path(const Summary& summary) {
  return (summary.folder / summary.translation.files.at(0).path).string();
}

std::string tally_text(std::string_view noun, translate::Tally tally) {
  return safe_line("  {} of {} {} translated", report::with_commas(tally.translated), report::with_commas(tally.all),
                   noun);
}

report::Json tally_json(translate::Tally tally) { return {{"translated", tally.translated}, {"all", tally.all}}; }

std::string omissions_text(const std::vector<translate::Omission>& omissions, bool in_full) {
  std::map<std::string, std::vector<translate::Omission>> kinds;
  for (const translate::Omission& omission : omissions) {
    kinds[omission.kind].push_back(omission);
  }
  std::string text = kinds.empty() ? "" : "\nNot translated:\n";
  for (auto& [kind, named] : kinds) {
    std::ranges::stable_sort(named, std::greater{}, &translate::Omission::count);
    std::size_t count = 0;
    std::string names;
    for (std::size_t index = 0; index < named.size(); ++index) {
      count += named[index].count;
      if (in_full || index < names_shown) {
        names += safe_line("    {} ({})", named[index].name, report::with_commas(named[index].count));
      } else if (index == names_shown) {
        names += safe_line("    and {} more, which --all lists", report::with_commas(named.size() - index));
      }
    }
    text += safe_line("  {}: {}", kind, report::with_commas(count)) + names;
  }
  return text;
}

/// What the roster's total has beyond the sum of its selections.
double unplaced_points(const ImportedRoster& roster) {
  double rest = roster.stored;
  for (const RosterLine& line : roster.lines) {
    rest -= line.stored;
  }
  return differ(rest, 0) ? rest : 0;
}

bool is_remarkable(const RosterLine& line) { return line.text.empty() || differ(line.stored, line.computed); }

std::string roster_text(const ImportedRoster& roster, const std::filesystem::path& folder) {
  std::string text = "\n";
  text += safe_line("Roster {}: {} points, {}", roster.name, points_text(roster.computed),
                    differ(roster.stored, roster.computed) ? "but it was saved with " + points_text(roster.stored)
                                                           : "as it was saved");
  for (const translate::File& list : roster.lists) {
    text += safe_line("  in {}", (folder / list.path).string());
  }
  for (const RosterLine& line : roster.lines) {
    if (!is_remarkable(line)) {
      continue;
    }
    text += safe_line("  {}: {}, saved with {}", line.name, line.text.empty() ? "left out" : points_text(line.computed),
                      points_text(line.stored));
    for (const std::string& reason : line.reasons) {
      text += safe_line("    {}", reason);
    }
    if (line.reasons.empty()) {
      text += "    No omission explains this. The data may have changed since the roster was saved.\n";
    }
  }
  if (const double rest = unplaced_points(roster); rest != 0) {
    text += safe_line("  {} of the saved total is on no selection", points_text(rest));
  }
  return text;
}

report::Json roster_json(const ImportedRoster& roster) {
  report::Json lists = report::Json::array();
  for (const translate::File& list : roster.lists) {
    lists.push_back(list.path);
  }
  report::Json differences = report::Json::array();
  for (const RosterLine& line : roster.lines) {
    if (is_remarkable(line)) {
      differences.push_back({{"selection", line.name},
                             {"points", line.computed},
                             {"stored_points", line.stored},
                             {"left_out", line.text.empty()},
                             {"reasons", line.reasons}});
    }
  }
  return {{"name", roster.name},       {"file", printable(roster.source)}, {"lists", lists},
          {"points", roster.computed}, {"stored_points", roster.stored},   {"unplaced_points", unplaced_points(roster)},
          {"differences", differences}};
}

}  // namespace

std::string summary_text(const Summary& summary, bool in_full) {
  const translate::Translation& translation = summary.translation;
  const Changes& changes = summary.changes;
  std::string text = safe_line("{}, with {}, is in {}", summary.system.game.attribute("name"),
                               report::counted(summary.system.catalogues.size(), "catalogue"), ruleset_path(summary));
  text += summary.onto.empty() ? "" : safe_line("  played by the rules of {}", summary.onto);
  text += tally_text("units", translation.units) + tally_text("costs", translation.costs) +
          tally_text("limits", translation.limits);
  text += safe_line("  {} written, {} unchanged, {} removed, {} of yours kept",
                    report::counted(changes.written.size(), "file"), changes.unchanged.size(), changes.removed.size(),
                    changes.kept.size());
  text += omissions_text(translation.omissions, in_full);
  for (const ImportedRoster& roster : summary.rosters) {
    text += roster_text(roster, summary.folder);
  }
  if (!summary.adapter.empty()) {
    text += "\n" + safe_line("This package checks lists. To ask for odds too, import with: --onto {}", summary.adapter);
  }
  return text;
}

report::Json summary_json(const Summary& summary) {
  const translate::Translation& translation = summary.translation;
  report::Json omissions = report::Json::array();
  for (const translate::Omission& omission : translation.omissions) {
    omissions.push_back({{"kind", omission.kind}, {"name", omission.name}, {"count", omission.count}});
  }
  report::Json rosters = report::Json::array();
  for (const ImportedRoster& roster : summary.rosters) {
    rosters.push_back(roster_json(roster));
  }
  return {{"name", summary.system.game.attribute("name")},
          {"id", translation.id},
          {"folder", printable(summary.folder.string())},
          {"ruleset", printable(ruleset_path(summary))},
          {"onto", summary.onto.empty() ? report::Json() : report::Json(printable(summary.onto))},
          {"catalogues", summary.system.catalogues.size()},
          {"units", tally_json(translation.units)},
          {"costs", tally_json(translation.costs)},
          {"limits", tally_json(translation.limits)},
          {"omissions", omissions},
          {"written", summary.changes.written},
          {"unchanged", summary.changes.unchanged},
          {"removed", summary.changes.removed},
          {"kept", summary.changes.kept},
          {"rosters", rosters}};
}

}  // namespace drillbook::battlescribe
