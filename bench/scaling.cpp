// How a turn's time and a run's memory grow with the size of a battle.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bench/battle.h"
#include "bench/gauges.h"
#include "bench/part.h"
#include "bench/wide_battle.h"
#include "runtime/sample/interpreter.h"
#include "tools/battle/game.h"
#include "tools/report/table.h"

namespace drillbook::bench {
namespace {

constexpr std::array multiples{1, 2, 5, 10};
constexpr int rounds = 5;
constexpr std::uint64_t trials_per_scaled_game = 20'000;

WideBattle at_size(int multiple) {
  return {fmt::format("{}/{}/scenarios/{}.scenario", DRILLBOOK_RULES_DIR, battle_rules, battle_scenario), multiple};
}

std::uint64_t games_at(int multiple, std::uint64_t games) {
  return std::max<std::uint64_t>(1, games / static_cast<std::uint64_t>(multiple));
}

/// One size of battle, and the seconds that its games have taken.
struct Entrant {
  Entrant(int multiple, std::uint64_t games_at_first_size)
      : games(games_at(multiple, games_at_first_size)),
        match(prepare_battle(at_size(multiple).file())),
        interpreter(sample::interpreting_engine(match.program, match.limits)),
        jit(compile_battle(match)) {}

  void play() {
    turns = 0;
    for (const sample::Counted& counted : play_on_both(*interpreter, *jit, games, times).outcomes) {
      const battle::Game game = battle::read_game(match.battle.lowered.legend, counted.outcome);
      turns += static_cast<double>(game.turns) * static_cast<double>(counted.count);
      units = static_cast<double>(game.pieces.size());
    }
  }

  double n_log_n() const { return units * std::log(units); }

  std::uint64_t games;
  battle::Match match;
  std::unique_ptr<sample::Engine> interpreter;
  std::unique_ptr<sample::Engine> jit;
  BattleTimes times;
  double turns = 0;
  double units = 0;
};

/// Adds one engine's time for a turn, and its growth. Tells whether that keeps under the line.
bool add_engine(const std::string& engine, std::vector<double> BattleTimes::* times,
                const std::deque<Entrant>& entrants, std::vector<report::Column>& columns) {
  const auto per_turn = [&](const Entrant& entrant) { return median(entrant.times.*times) / entrant.turns; };
  report::Column time{engine + " ms"};
  report::Column growth{"Growth"};
  bool keeps_under = true;
  for (const Entrant& entrant : entrants) {
    const double ratio = per_turn(entrant) / per_turn(entrants.front());
    time.cells.push_back(fmt::format("{:.2f}", 1000 * per_turn(entrant)));
    growth.cells.push_back(fmt::format("{:.1f}x", ratio));
    keeps_under = keeps_under && ratio <= entrant.n_log_n() / entrants.front().n_log_n();
  }
  columns.push_back(std::move(time));
  columns.push_back(std::move(growth));
  return keeps_under;
}

void race_larger_battles(const Settings& settings) {
  if (settings.smoke()) {
    fmt::print("Skipped: it needs more trials.\n");
    return;
  }
  const std::uint64_t games = settings.trials / trials_per_scaled_game;
  std::vector<double> peaks;
  peaks.reserve(multiples.size());
  for (const int multiple : multiples) {
    peaks.push_back(peak_memory("battle", battle_rules, at_size(multiple).file(), games_at(multiple, games)));
  }

  std::deque<Entrant> entrants;  // An engine refers to its program, so none may move.
  for (const int multiple : multiples) {
    entrants.emplace_back(multiple, games);
  }
  // The sizes take turns, so that a busy spell on the machine falls on all alike.
  for (int round = 0; round < rounds; ++round) {
    for (Entrant& entrant : entrants) {
      entrant.play();
    }
  }

  report::Column units{"Units"};
  report::Column line{"n log n"};
  report::Column memory{"Peak MB"};
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    units.cells.push_back(fmt::format("{:.0f}", entrants[i].units));
    line.cells.push_back(fmt::format("{:.1f}x", entrants[i].n_log_n() / entrants.front().n_log_n()));
    memory.cells.push_back(fmt::format("{:.1f}", peaks[i]));
  }
  std::vector columns{units, line};
  const bool interpreter_holds = add_engine("Interpreter", &BattleTimes::interpreter, entrants, columns);
  const bool jit_holds = add_engine("JIT", &BattleTimes::jit, entrants, columns);
  columns.push_back(memory);

  const auto verdict = [](bool holds) { return holds ? "keeps under" : "goes over"; };
  fmt::print("Copies of {} side by side. Times are for one turn, on one thread.\n\n{}\n", battle_scenario,
             report::lay_out(columns, false));
  fmt::print("The interpreter {} the n log n line, and the JIT {} it.\n", verdict(interpreter_holds),
             verdict(jit_holds));
}

const Registration scaling_part{{"scaling", "Battles of up to ten times the units", race_larger_battles}};

}  // namespace
}  // namespace drillbook::bench
