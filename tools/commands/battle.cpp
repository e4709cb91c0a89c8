#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "compiler/source/spelling.h"
#include "tools/battle/batch.h"
#include "tools/battle/recording.h"
#include "tools/cli/flags.h"
#include "tools/cli/messages.h"
#include "tools/cli/method_flags.h"
#include "tools/cli/output_path.h"
#include "tools/cli/save_result.h"
#include "tools/cli/session.h"
#include "tools/cli/sharing.h"
#include "tools/cli/sweeps.h"
#include "tools/report/battle.h"
#include "tools/report/replay.h"
#include "tools/report/table.h"
#include "tools/report/words.h"
#include "tools/sweep/battles.h"

namespace drillbook::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t usual_games = 1000;
constexpr std::uint64_t usual_searched_games = 20;
constexpr std::uint64_t most_rollouts = 100'000;

constexpr Flag games_flag{"--games", "N", "How many games to play (1,000; 20 with search; with --replay, that one)"};
constexpr Flag trials_flag{flags::trials.name, "N", "The same as --games"};
constexpr Flag players_flag{"--players", "A,B", "doctrine, random or search, for each side or for both (doctrine)"};
constexpr Flag rollouts_flag{"--rollouts", "N", "The most imagined games that search gives one choice (64)"};
constexpr Flag replay_flag{"--replay", "FILE.html", "Write one game as a web page, to watch phase by phase"};
constexpr Flag game_flag{"--game", "K", "Which game to replay (1)"};

Player player_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Player player : battle::every_player) {
    if (battle::name_of(player) == name) {
      return player;
    }
    names.emplace_back(battle::name_of(player));
  }
  throw UsageError(
      fmt::format("there is no player `{}`", name),
      fmt::format("Give {} for both sides, or one for each: --players doctrine,random", list_in_words(names, "or")));
}

Players players_in(const Arguments& arguments) {
  const std::string names = arguments.value(players_flag).value_or("doctrine");
  const std::size_t comma = names.find(',');
  Players players{{player_named(trimmed(names.substr(0, comma))),
                   player_named(trimmed(comma == std::string::npos ? names : names.substr(comma + 1)))}};
  if (const auto rollouts = arguments.number(rollouts_flag, 1, most_rollouts)) {
    if (!players.has(Player::search)) {
      throw UsageError("`--rollouts` is for the search player", "Add `--players search,doctrine`.");
    }
    players.rollouts = static_cast<ir::Word>(*rollouts);
  }
  return players;
}

std::optional<std::uint64_t> games_in(const Arguments& arguments) {
  if (arguments.has(games_flag) && arguments.has(trials_flag)) {
    throw UsageError("`--games` and `--trials` both say how many games to play", "Give one or the other.");
  }
  if (arguments.has(flags::within)) {
    throw UsageError("`--within` and `--games` both say how many games to play", "Give one or the other.");
  }
  return arguments.number(arguments.has(games_flag) ? games_flag : trials_flag, 1, flags::most_trials);
}

std::optional<fs::path> replay_path_in(const Arguments& arguments) {
  if (arguments.has(game_flag) && !arguments.has(replay_flag)) {
    throw UsageError("`--game` picks the game to replay", "Add `--replay game.html`, or did you mean `--games`?");
  }
  if (arguments.has(flags::sweep) && arguments.has(replay_flag)) {
    throw UsageError("a replay shows one game, and `--for` plays many", "Give one or the other.");
  }
  return output_path(arguments, replay_flag, {".html", ".htm"}, "replay");
}

void report_fault_in_game(Session& session, Diagnostic fault, std::uint64_t game, const std::string& reproduce) {
  fault.text = fmt::format("in game {}, {}", game, fault.text);
  session.report(fault, reproduce);
  session.result["faulting_game"] = game;
}

/// False after reporting a fault.
bool write_replay(Session& session, const battle::Match& match, const battle::Recording& recording,
                  const fs::path& path) {
  const auto* failure = std::get_if<ask::Failure>(&recording.ending);
  if (!recording.has_begun()) {
    session.report(failure != nullptr ? failure->diagnostic : make_diagnostic(messages::nothing_to_replay, {}));
    return false;
  }
  if (failure != nullptr) {
    report_fault_in_game(session, failure->diagnostic, recording.game, "");
  }
  if (!save_result(session, path, report::replay_page(match, recording, session.compilation.sources))) {
    return false;
  }
  report::Json& json = session.result["replay"] = {{"file", path.string()}, {"game", recording.game}};
  if (const auto* game = std::get_if<battle::Game>(&recording.ending)) {
    json.update({{"value", battle::winner_name(match.battle, game->winner)}, {"turns", game->turns}});
  }
  session.print(fmt::format("The replay of game {} is in {}{}", recording.game, printable(path.string()),
                            failure == nullptr ? "\n\n" : ", as far as the error\n"));
  return failure == nullptr;
}

void report_failure(Session& session, const battle::Match& match, const ask::Method& method,
                    const battle::Batch& batch) {
  const auto game = batch.faulting_game;
  // A fault in the deployment belongs to no one game, and leaves nothing to watch.
  if (!game || !battle::record_game(match, method, *game).has_begun()) {
    session.report(batch.failure->diagnostic);
    return;
  }
  const std::vector<std::string>& operands = session.arguments.operands;
  report_fault_in_game(session, batch.failure->diagnostic, *game,
                       fmt::format("drillbook battle {} {}{} --game {} --replay game.html",
                                   report::shell_word(operands[0]), report::shell_word(operands[1]),
                                   session.flags_again({players_flag, rollouts_flag, flags::seed}), *game));
}

void report_batch(Session& session, const battle::Match& match, const ask::Method& method, const battle::Batch& batch) {
  const Sources& sources = session.compilation.sources;
  if (batch.failure) {
    report_failure(session, match, method, batch);
    return;
  }
  session.print(report::battle_text(match, batch.totals, sources, session.style()));
  session.result.update(report::battle_json(match, batch.totals, sources));
}

void sweep_battle(Session& session, Battle loaded, const Players& players, const ask::Method& method) {
  const auto axes = axes_in(session, std::nullopt);
  const auto match =
      axes ? sweep::match_grid(session.compilation, *axes, session.arguments.operands[1], std::move(loaded), players)
           : std::nullopt;
  session.report_compiler();
  if (!match) {
    return;
  }
  session.show(match->program);
  const std::vector<battle::Batch> batches = sweep::play_grid(*match, *axes, method);
  sweep::Results results{.title = match->battle.title, .axes = *axes, .trial_noun = "game"};
  for (const battle::Batch& batch : batches) {
    results.cells.push_back(sweep::winner_cell(*match, batch));
  }
  session.print(report::inked(results.title, report::Ink::bold, session.style().colour) + "\n");
  session.result["scenario"] = results.title;
  report_grid(session, std::move(results), session.result);
  for (std::size_t cell = 0; session.wants_json() && cell < batches.size(); ++cell) {
    if (!batches[cell].failure) {
      const report::Json whole = report::battle_json(*match, batches[cell].totals, session.compilation.sources);
      session.result["cells"][cell].update({{"turns", whole.at("turns")}, {"sides", whole.at("sides")}});
    }
  }
}

void play_battle(Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.operands.size() != 2 || arguments.operands[0].empty() || arguments.operands[1].empty()) {
    throw UsageError("`battle` needs a ruleset and then a scenario",
                     "For example: drillbook battle my_game.drill river_crossing");
  }
  ask::Method method = method_in(arguments, ask::Method::Kind::sampled);
  method.heeds_ctrl_c = true;
  const auto games = method.within && !arguments.has(games_flag) ? method.trials : games_in(arguments);
  const Players players = players_in(arguments);
  check_sweep_flags(arguments);
  const auto replay_path = replay_path_in(arguments);
  const std::uint64_t replayed = arguments.number(game_flag, 1, flags::most_trials).value_or(1);

  auto loaded = session.load_battle(arguments.operands[0], arguments.operands[1]);
  if (!loaded) {
    return;
  }
  method.trials = games.value_or(replay_path ? 1 : players.has(Player::search) ? usual_searched_games : usual_games);
  method.watcher = session.console.watcher();
  share_work(session, method);
  if (arguments.has(flags::sweep)) {
    sweep_battle(session, std::move(*loaded), players, method);
    return;
  }
  const battle::Match match = battle::make_match(std::move(*loaded), players, session.compilation.limits);
  session.show(match.battle.lowered.program);
  session.show(match.program);
  if (replay_path && !write_replay(session, match, battle::record_game(match, method, replayed), *replay_path)) {
    return;
  }
  report_batch(session, match, method, battle::play_batch(match, method, games ? 1 : replayed));
}

[[maybe_unused]] const bool battle_added = add_command({
    .rank = 70,
    .name = "battle",
    .operands = "RULES SCENARIO",
    .most_operands = 2,
    .summary = "Plays whole games of a scenario, and tells who wins and at what cost",
    .examples = {"my_game.drill river_crossing --games 5000", "my_game.drill river_crossing --players doctrine,random",
                 "my_game.drill river_crossing --game 7 --replay game.html",
                 "my_game.drill river_crossing --for turns in 4..8 --svg turns.svg"},
    .flags = {games_flag, trials_flag, flags::within, players_flag, rollouts_flag, replay_flag, game_flag, flags::sweep,
              flags::show, flags::csv, flags::svg, flags::seed, flags::threads, flags::engine, flags::checkpoint,
              flags::assumptions, flags::all},
    .run = play_battle,
});

}  // namespace
}  // namespace drillbook::cli
