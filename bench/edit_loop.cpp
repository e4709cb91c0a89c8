// How long a designer waits: from a save to its odds, and for a small question from a cold start.
#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/gauges.h"
#include "bench/part.h"
#include "compiler/source/read_file.h"
#include "tools/cli/save.h"
#include "tools/report/json.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

using report::shell_word;

constexpr int timed_edits = 7;
constexpr double target_for_a_save = 10;
/// Of 4d6, keeping the best three.
constexpr double mean_of_best_three = 15869.0 / 1296;

/// A shell command, and its output.
class Piped {
 public:
  explicit Piped(const std::string& command) : stream_(popen(command.c_str(), "r")) {
    if (stream_ == nullptr) {
      throw std::runtime_error("could not start " + command);
    }
  }
  ~Piped() { finish(); }
  Piped(const Piped&) = delete;
  Piped& operator=(const Piped&) = delete;

  std::string line() {
    std::string text;
    for (int letter = std::fgetc(stream_); letter != EOF && letter != '\n'; letter = std::fgetc(stream_)) {
      text += static_cast<char>(letter);
    }
    return text;
  }

  /// Waits for it, and says whether it succeeded.
  bool finish() { return stream_ != nullptr && pclose(std::exchange(stream_, nullptr)) == 0; }

 private:
  std::FILE* stream_;
};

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
  watch.line();
  Waits waits;
  for (int run = 0; run < runs; ++run) {
    waits.peer.push_back(seconds_for([&] {
      if (!Piped(rebuild).finish()) {
        throw std::runtime_error("failed: " + rebuild);
      }
    }));
    troops[row_at + row.size()] = run % 2 == 0 ? '4' : '3';
    if (cli::save_file(folder / "draft", troops)) {
      throw std::runtime_error("could not write in " + folder.string());
    }
    std::string answer;
    waits.own.push_back(seconds_for([&] {
      std::filesystem::rename(folder / "draft", folder / "troops.drill");
      answer = watch.line();
    }));
    if (answer.empty() || report::Json::parse(answer).at("questions").at(0).at("status") != "moved") {
      throw std::runtime_error("`drillbook watch` saw no odds move");
    }
  }
  return waits;
}

double time_cold_answer(const std::string& command) {
  std::string answer;
  const double seconds = seconds_for([&] { answer = Piped(command).line(); });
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
  std::vector<report::Column> columns{{"Wait", false}, {"Drillbook ms"}, {"Peer", false},
                                      {"Peer ms"},     {"Ratio"},        {"Target"}};
  const auto add_row = [&](const std::string& title, const std::string& peer, const Waits& waits, double target) {
    const double ratio = median(waits.peer) / median(waits.own);
    const std::vector<std::string> cells{title,
                                         fmt::format("{:.0f}", 1000 * median(waits.own)),
                                         peer,
                                         fmt::format("{:.0f}", 1000 * median(waits.peer)),
                                         fmt::format("{:.1f}x", ratio),
                                         fmt::format("{}x, {}", target, ratio >= target ? "met" : "missed")};
    for (std::size_t column = 0; column < cells.size(); ++column) {
      columns[column].cells.push_back(cells[column]);
    }
  };
  const auto folder = std::filesystem::temp_directory_path() / fmt::format("drillbook-bench-{}", getpid());
  add_row("a save, to its new odds", "g++ -O2 on charge.cpp", time_saves(folder, runs), target_for_a_save);
  std::filesystem::remove_all(folder);
  const bool has_icepool = Piped("python3 -c 'import icepool' 2>/dev/null").finish();
  if (has_icepool) {
    add_row("a cold `odds`", "Python and icepool", time_cold_starts(runs), 1);
  }
  fmt::print("\n{}{}", report::lay_out(columns, false),
             has_icepool ? "" : "Skipped the cold start: python3 cannot import icepool.\n");
}

const Registration edit_loop_part{{"edit_loop", "From a save to its odds, and a cold start", race_edit_loop}};

}  // namespace
}  // namespace drillbook::bench
