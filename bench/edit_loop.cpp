// How long a designer waits: from a save to its odds, and for a small question from a cold start.
#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bench/failures.h"
#include "bench/gauges.h"
#include "bench/part.h"
#include "bench/shell.h"
#include "compiler/source/read_file.h"
#include "tools/os/temporary_folder.h"
#include "tools/report/json.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

using report::shell_word;

constexpr int timed_edits = 7;
constexpr double target_for_a_save = 10;
/// Of 4d6, keeping the best three.
constexpr double mean_of_best_three = 15869.0 / 1296;

struct Waits {
  std::vector<double> own;
  std::vector<double> peer;
};

/// Each save changes the hits of the infantry that most of the saved questions use.
Waits time_saves(const std::filesystem::path& folder, int runs) {
  constexpr std::string_view row = "(1500 men)  | infantry | 2/1          | ";
  const std::filesystem::path rules = DRILLBOOK_RULES_DIR;
  std::filesystem::copy(rules / "acwarmaster", folder, std::filesystem::copy_options::recursive);
  std::string troops = bytes_of_file(folder / "troops.drill").value_or("");
  const std::size_t row_at = troops.find(row);
  if (row_at == std::string::npos) {
    throw std::runtime_error("the row that the benchmark edits is no longer in troops.drill");
  }
  const std::string root = shell_word(rules.parent_path().string());
  const std::string rebuild = fmt::format("g++ -std=c++20 -O2 -I {0} -c {0}/bench/charge.cpp -o /dev/null", root);
  // The timeout ends it if this function throws, and so makes no more saves.
  Piped watch(fmt::format("timeout {} {} watch {} --json --saves {}", 60 * runs, shell_word(DRILLBOOK_PROGRAM),
                          shell_word(folder.string()), runs));
  watch.read_until('\n');
  Waits waits;
  for (int run = 0; run < runs; ++run) {
    waits.peer.push_back(seconds_for([&] { output_of(rebuild); }));
    troops[row_at + row.size()] = run % 2 == 0 ? '4' : '3';
    save_or_throw(folder / "draft", troops);
    std::string answer;
    waits.own.push_back(seconds_for([&] {
      std::filesystem::rename(folder / "draft", folder / "troops.drill");
      answer = watch.read_until('\n');
    }));
    if (answer.empty() || report::Json::parse(answer).at("questions").at(0).at("status") != "moved") {
      throw std::runtime_error("`drillbook watch` saw no odds move");
    }
  }
  return waits;
}

double time_cold_answer(const std::string& command) {
  std::string answer;
  const double seconds = seconds_for([&] { answer = Piped(command).read_until('\n'); });
  if (answer.empty() || std::abs(report::Json::parse(answer).at("mean").get<double>() - mean_of_best_three) > 1e-9) {
    throw std::runtime_error("a wrong answer from: " + command);
  }
  return seconds;
}

Waits time_cold_starts(int runs) {
  constexpr std::string_view script =
      "import icepool; die = icepool.d6.highest(4, 3); odds = die.probabilities(); "
      "print('{\"mean\": %r}' % float(die.mean()))";
  Waits waits;
  for (int run = 0; run < runs; ++run) {
    waits.peer.push_back(time_cold_answer("python3 -c " + shell_word(script)));
    waits.own.push_back(time_cold_answer(shell_word(DRILLBOOK_PROGRAM) + " odds '4d6.highest(3)' --json"));
  }
  return waits;
}

void race_edit_loop(const Settings& settings) {
  const int runs = settings.smoke() ? 1 : timed_edits;
  Figures figures({"Wait", "Drillbook ms", "Peer", "Peer ms", "Ratio", "Target"});
  const auto add_row = [&](const std::string& title, const std::string& peer, const Waits& waits, double target) {
    const double ratio = median(waits.peer) / median(waits.own);
    figures.add({title, fmt::format("{:.0f}", 1000 * median(waits.own)), peer,
                 fmt::format("{:.0f}", 1000 * median(waits.peer)), fmt::format("{:.1f}x", ratio),
                 fmt::format("{}x, {}", target, ratio >= target ? "met" : "missed")});
  };
  const os::TemporaryFolder folder;
  add_row("a save, to its new odds", "g++ -O2 on charge.cpp", time_saves(folder.path(), runs), target_for_a_save);

  const bool has_icepool = Piped("python3 -c 'import icepool' 2>/dev/null").finish();
  if (has_icepool) {
    add_row("a cold `odds`", "Python and icepool", time_cold_starts(runs), 1);
  }
  fmt::print("\n{}{}", figures.text(), has_icepool ? "" : "Skipped the cold start: python3 cannot import icepool.\n");
}

const Registration edit_loop_part{{"edit_loop", "From a save to its odds, and a cold start", race_edit_loop}};

}  // namespace
}  // namespace drillbook::bench
