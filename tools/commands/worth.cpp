#include <fmt/core.h>

#include <utility>

#include "tools/cli/flags.h"
#include "tools/cli/method_flags.h"
#include "tools/cli/output_path.h"
#include "tools/cli/session.h"
#include "tools/cli/sharing.h"
#include "tools/worth/by_battles.h"
#include "tools/worth/by_match_ups.h"
#include "tools/worth/messages.h"
#include "tools/worth/print.h"

namespace drillbook::cli {
namespace {

constexpr std::uint64_t usual_opponents = 16;
constexpr std::uint64_t most_opponents = 1000;
constexpr std::uint64_t usual_games_per_line_up = 2000;
constexpr std::uint64_t fewest_games_per_line_up = 100;  // Fewer give no sound interval.
constexpr std::uint64_t most_games_per_line_up = 1'000'000'000;
constexpr std::size_t most_names = 1000;

constexpr Flag every_rule_flag{"--rules", "", "Price every special rule too"};
constexpr Flag carriers_flag{flags::all.name, "", "Give each option a line for every unit that can carry it"};
constexpr Flag worth_csv_flag{"--csv", "FILE", "Write every line to this file too, for a spreadsheet"};
constexpr Flag army_flag{"--army", "NAME", "Compare only the units of this army; may be given again"};
constexpr Flag fight_flag{"--fight", "NAME", "Play only this fight; may be given again"};
constexpr Flag by_flag{"--by", "FIELD",
                       "Compare units that agree in this field, or none (the first enum, such as arm)"};
constexpr Flag opponents_flag{"--opponents", "N", "The most opponents that each unit meets (16)"};
constexpr Flag bout_trials_flag{flags::trials.name, "N", "Trials of each match-up (two million shared among them)"};
constexpr Flag scenario_flag{"--scenario", "NAME", "Price by whole battles of this scenario, and not by match-ups"};
constexpr Flag side_flag{"--side", "NAME", "Which side of the scenario to change (the first)"};
constexpr Flag line_up_games_flag{"--games", "N", "Battles to play for each change (2,000)"};

void require_flags_to_agree(const Session& session) {
  const Arguments& arguments = session.arguments;
  const bool by_battles = arguments.has(scenario_flag);
  for (const Flag& flag : {army_flag, fight_flag, by_flag, opponents_flag, bout_trials_flag}) {
    if (by_battles && arguments.has(flag)) {
      throw UsageError(fmt::format("`{}` is for match-ups, and `--scenario` plays battles", flag.name),
                       "Leave one out. `--games` says how many battles to play.");
    }
  }
  for (const Flag& flag : {side_flag, line_up_games_flag}) {
    if (!by_battles && arguments.has(flag)) {
      throw UsageError(fmt::format("`{}` is for battles", flag.name), "Add `--scenario NAME`.");
    }
  }
  output_path(arguments, worth_csv_flag, {".csv"}, "table");
}

std::optional<worth::Wanted> wanted_in(Session& session) {
  refuse_to_overwrite_rules(session);
  const std::vector<std::string>& operands = session.arguments.operands;
  return worth::wanted_by(session.compilation, {operands.begin() + 1, operands.end()},
                          session.arguments.has(every_rule_flag));
}

std::optional<worth::Appraisal> appraise_by_match_ups(Session& session, ask::Method method) {
  const Arguments& arguments = session.arguments;
  Compilation& compilation = session.compilation;
  const worth::Terms terms{arguments.values(army_flag), arguments.values(fight_flag), arguments.value(by_flag),
                           arguments.number(opponents_flag, 2, most_opponents).value_or(usual_opponents)};
  const auto wanted = session.load(session.rules()) ? wanted_in(session) : std::nullopt;
  const auto field = wanted ? worth::muster(compilation, *wanted, terms) : std::nullopt;
  if (!wanted || !field) {
    return std::nullopt;
  }
  const std::vector<worth::Heat> heats = worth::heats_of(*field);
  if (heats.empty()) {
    compilation.diagnostics.report(worth::messages::needs_fight, {});
    return std::nullopt;
  }
  method = worth::method_for(heats, std::move(method));
  share_work(session, method);
  std::vector<std::vector<worth::Bout>> bouts;
  for (const worth::Heat& heat : heats) {
    auto played = worth::play_heat(compilation, *field, heat, method);
    if (!played) {
      return std::nullopt;
    }
    bouts.push_back(std::move(*played));
  }
  return worth::appraise_match_ups(compilation.model(), *wanted, *field, worth::scores_from(*field, heats, bouts),
                                   method);
}

std::size_t side_in(const Arguments& arguments, const Battle& battle) {
  const std::string name = arguments.value(side_flag).value_or(battle.sides[0]);
  for (std::size_t side = 0; side < battle.sides.size(); ++side) {
    if (worth::is_spelling_of(name, {battle.sides[side]})) {
      return side;
    }
  }
  throw UsageError(fmt::format("this scenario has no side `{}`", name),
                   fmt::format("It has {} and {}.", battle.sides[0], battle.sides[1]));
}

std::optional<worth::Appraisal> appraise_by_battles(Session& session, const std::string& scenario, ask::Method method) {
  Compilation& compilation = session.compilation;
  method.trials = session.arguments.number(line_up_games_flag, fewest_games_per_line_up, most_games_per_line_up)
                      .value_or(usual_games_per_line_up);
  const auto battle = session.load_battle(session.rules(), scenario);
  const auto wanted = battle ? wanted_in(session) : std::nullopt;
  if (!battle || !wanted) {
    return std::nullopt;
  }
  const auto experiment = worth::plan_experiment(compilation, scenario, side_in(session.arguments, *battle), *wanted);
  if (!experiment) {
    return std::nullopt;
  }
  share_work(session, method);
  std::vector<worth::Winnings> winnings;
  for (const worth::LineUp& line_up : experiment->line_ups) {
    auto played = worth::play_line_up(compilation, line_up, experiment->side, method);
    if (!played && winnings.empty()) {
      return std::nullopt;
    }
    // A change that the rules cannot play is reported, and the other changes are still priced.
    session.report_compiler();
    winnings.push_back(std::move(played).value_or(worth::Winnings()));
  }
  return worth::appraise_battles(*battle, *experiment, winnings, method);
}

void appraise(Session& session) {
  const Arguments& arguments = session.arguments;
  require_flags_to_agree(session);
  ask::Method method = method_in(arguments, ask::Method::Kind::sampled);
  method.watcher = session.console.watcher();
  const auto scenario = arguments.value(scenario_flag);
  const auto appraisal =
      scenario ? appraise_by_battles(session, *scenario, method) : appraise_by_match_ups(session, method);
  session.report_compiler();
  if (!appraisal) {
    return;
  }
  const bool with_carriers = arguments.has(carriers_flag) || arguments.operands.size() > 1;
  session.print(worth::appraisal_text(*appraisal, with_carriers, session.style().colour));
  session.result.update(worth::appraisal_json(*appraisal));
  if (arguments.has(worth_csv_flag)) {
    save_output(session, worth_csv_flag, worth::appraisal_csv(*appraisal), session.result);
  }
}

[[maybe_unused]] const bool worth_added = add_command({
    .rank = 75,
    .name = "worth",
    .operands = "RULES [UNIT | OPTION | RULE ...]",
    .most_operands = most_names,
    .summary = "Tells what units, options and rules are worth in points, beside what they cost",
    .examples = {"my_game.drill", "my_game.drill elite union.cavalry", "my_game.drill --rules --csv prices.csv",
                 "my_game.drill elite --scenario river_crossing"},
    .flags = {every_rule_flag, carriers_flag, worth_csv_flag, army_flag, fight_flag, by_flag, opponents_flag,
              bout_trials_flag, scenario_flag, side_flag, line_up_games_flag, flags::seed, flags::threads,
              flags::engine, flags::checkpoint},
    .run = appraise,
});

}  // namespace
}  // namespace drillbook::cli
