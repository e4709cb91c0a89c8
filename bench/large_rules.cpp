// How time and memory grow with a ruleset, up to ten times the largest that is shipped.
#include <fmt/core.h>

#include <cstddef>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/gauges.h"
#include "bench/part.h"
#include "bench/renamed_copies.h"
#include "tools/os/save.h"
#include "tools/os/temporary_folder.h"

namespace drillbook::bench {
namespace {

constexpr const char* largest_game = DRILLBOOK_RULES_DIR "/valour_and_fortitude/valour_and_fortitude.drill";
/// The core rules are only part of that game. Two copies have more lines than any shipped game's whole folder.
constexpr int copies_in_one_size = 2;
constexpr int timed_large_runs = 3;

/// In each name, {0} stands for a copy's suffix.
constexpr const char* copied_query = "shoot{0}(union{0}.seasoned_infantry, union{0}.green_infantry).losses";

/// One command at one size, and what each of its runs cost.
struct LargeJob {
  void run(const std::string& output) {
    const Run run = run_drillbook(words, output);
    if (run.status != 0) {
      throw std::runtime_error(fmt::format("`drillbook {}` failed at {}x", words.front(), size));
    }
    seconds.push_back(run.cpu_seconds);
    megabytes.push_back(run.megabytes);
  }

  int size;
  std::vector<std::string> words;
  std::vector<double> seconds = {};
  std::vector<double> megabytes = {};
};

std::vector<std::string> odds_words(const std::string& rules, const std::string& suffix) {
  return {"odds", rules, fmt::format(copied_query, suffix), "--json"};
}

nlohmann::json outcomes_in(const std::string& file) {
  return nlohmann::json::parse(os::whole_file(file).value()).at("outcomes");
}

void add_large_rows(const std::vector<LargeJob>& jobs, Figures& figures) {
  const LargeJob& first = jobs.front();
  for (const LargeJob& job : jobs) {
    figures.add({job.words.front(), fmt::format("{}x", job.size), milliseconds(median(job.seconds)),
                 fmt::format("{:.1f}x", median(job.seconds) / median(first.seconds)),
                 fmt::format("{:.0f}", median(job.megabytes)),
                 fmt::format("{:.1f}x", median(job.megabytes) / median(first.megabytes))});
  }
}

void measure_large_rules(const Settings& settings) {
  const os::TemporaryFolder folder;
  const std::string output = folder.path() / "output.json";
  LargeJob{1, odds_words(largest_game, "")}.run(output);
  const nlohmann::json original = outcomes_in(output);

  std::vector<LargeJob> checks;
  std::vector<LargeJob> queries;
  for (const int size : settings.smoke() ? std::vector{1} : std::vector{1, 3, 10}) {
    const int copies = size * copies_in_one_size;
    const std::string rules = write_renamed_copies(largest_game, copies, folder.path() / std::to_string(copies));
    checks.push_back({size, {"check", rules}});
    queries.push_back({size, odds_words(rules, fmt::format("_{}", copies))});
  }
  // The sizes take turns, so that a busy spell on the machine falls on all alike.
  for (int round = 0; round < (settings.smoke() ? 1 : timed_large_runs); ++round) {
    for (std::size_t size = 0; size < checks.size(); ++size) {
      checks[size].run(output);
      queries[size].run(output);
      if (outcomes_in(output) != original) {
        throw std::runtime_error("a copy of the rules gives other odds than the original");
      }
    }
  }

  Figures figures({"Command", "Size", "CPU ms", "Growth", "Peak MB", "Growth"});
  add_large_rows(checks, figures);
  add_large_rows(queries, figures);
  fmt::print("Renamed copies of Valour & Fortitude in one ruleset. The last copy gives the original's odds.\n\n{}",
             figures.text());
}

const Registration large_rules_part{{"size", "Rulesets of up to ten times the largest shipped", measure_large_rules}};

}  // namespace
}  // namespace drillbook::bench
