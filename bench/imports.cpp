// How `import` and `check` grow with the data, and what one question costs in a package of many armies.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/failures.h"
#include "bench/gauges.h"
#include "bench/made_up_game.h"
#include "bench/part.h"
#include "compiler/syntax/loose_key.h"
#include "tools/battlescribe/read.h"
#include "tools/os/save.h"
#include "tools/os/temporary_folder.h"
#include "tools/report/json.h"

namespace drillbook::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t trials_for_each_run = 600'000;
constexpr std::size_t most_list_lines = 10;

/// Not the rosters or notes, nor what lies in other folders.
std::vector<std::string> data_files_in(const fs::path& folder) {
  std::vector<std::string> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == ".gst" || file.extension() == ".cat" || file.extension() == ".json") {
      files.push_back(file);
    }
  }
  return files;
}

double megabytes_of_data(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const std::string& file : data_files_in(folder)) {
    bytes += fs::file_size(file);
  }
  return static_cast<double>(bytes) / 1e6;
}

double megabytes_in(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    bytes += entry.is_regular_file() ? entry.file_size() : 0;
  }
  return static_cast<double>(bytes) / 1e6;
}

std::string times_as_much(double figure, double base) { return fmt::format("{:.1f}x", figure / base); }

/// The files of a catalogue, its game system, and every catalogue that it links to.
std::vector<std::string> files_for(const battlescribe::Element& catalogue, const battlescribe::System& system) {
  std::set<std::string> files{*system.game.file, *catalogue.file};
  for (std::vector waiting{&catalogue}; !waiting.empty();) {
    const battlescribe::Element& linker = *waiting.back();
    waiting.pop_back();
    for (const battlescribe::Element& link : linker.items("catalogueLinks")) {
      for (const battlescribe::Element& other : system.catalogues) {
        if (other.attribute("id") == link.attribute("targetId") && files.insert(*other.file).second) {
          waiting.push_back(&other);
        }
      }
    }
  }
  return {files.begin(), files.end()};
}

class ImportBench {
 public:
  explicit ImportBench(const Settings& settings)
      : runs_(std::clamp<std::size_t>(settings.trials / trials_for_each_run, 1, 9)) {}

  fs::path made_up(int armies, int units) const {
    fs::path data = folder_.path() / fmt::format("data_{}_{}", armies, units);
    write_made_up_game(data, armies, units);
    return data;
  }

  /// Each row's figures are followed by their ratios to the first row's.
  void show_growth(const std::string& title, const std::vector<fs::path>& sizes) {
    Figures figures({title, "Data MB", "", "Import ms", "", "Peak MB", "", "Check ms", "", "Peak MB", ""});
    std::vector<double> first;
    for (const fs::path& data : sizes) {
      const Package package = import(data_files_in(data));
      const Run check = timed({"check", package.ruleset});
      const std::vector<double> row{megabytes_of_data(data), 1000 * package.cost.cpu_seconds, package.cost.megabytes,
                                    1000 * check.cpu_seconds, check.megabytes};
      first = first.empty() ? row : first;
      std::vector<std::string> cells{fmt::format("{} units", answer().at("units").get<int>())};
      for (std::size_t i = 0; i < row.size(); ++i) {
        cells.insert(cells.end(), {fmt::format("{:.{}f}", row[i], i == 0 ? 2 : 0), times_as_much(row[i], first[i])});
      }
      figures.add(cells);
    }
    fmt::print("{}\n", figures.text());
  }

  void show_rates(const std::vector<fs::path>& sets) {
    Figures figures({"Real data", "Data MB", "Import ms a MB", "Peak MB", "Package MB", "Check ms a MB", "Peak MB"});
    for (const fs::path& data : sets) {
      Package package;
      try {
        package = import(data_files_in(data));
      } catch (const std::runtime_error&) {
        figures.add({data.filename().string() + " (not imported)", "", "", "", "", "", ""});
        continue;
      }
      const Run check = timed({"check", package.ruleset});
      const double read = megabytes_of_data(data);
      const double written = megabytes_in(package.ruleset.parent_path());
      figures.add({data.filename(), fmt::format("{:.2f}", read), milliseconds(package.cost.cpu_seconds / read),
                   fmt::format("{:.0f}", package.cost.megabytes), fmt::format("{:.2f}", written),
                   milliseconds(check.cpu_seconds / written), fmt::format("{:.0f}", check.megabytes)});
    }
    fmt::print("{}\n", figures.text());
  }

  /// Asks the whole package about each army, beside `check` of a package of that army alone.
  void show_queries(const std::string& title, const fs::path& data) {
    const fs::path whole = import(data_files_in(data), 1).ruleset;
    require_success(run_drillbook({"units", whole, "--json"}, output_), "units");
    const report::Json all_units = answer().at("units");
    const battlescribe::Reading reading = battlescribe::read_data(data_files_in(data));
    const battlescribe::System& system = reading.games.at(0).system;
    Figures figures({title, "Units", "Check alone ms", "Odds ms", "", "Army ms", ""});
    double worst = 0;
    for (const battlescribe::Element& catalogue : system.catalogues) {
      const std::string& name = catalogue.attribute("name");
      std::vector<report::Json> units;
      std::copy_if(all_units.begin(), all_units.end(), std::back_inserter(units), [&](const report::Json& unit) {
        return loose_key(unit.at("army").get<std::string>()) == loose_key(name);
      });
      if (catalogue.flag("library")) {
        continue;
      }
      if (units.empty()) {
        throw std::runtime_error("the package has no units of " + name);
      }
      const double alone = timed({"check", import(files_for(catalogue, system), 1).ruleset}).cpu_seconds;
      const double odds = time_query(whole, units);
      const double list = time_list(whole, name, units);
      worst = std::max({worst, odds / alone, list / alone});
      figures.add({name, std::to_string(units.size()), milliseconds(alone), milliseconds(odds),
                   times_as_much(odds, alone), milliseconds(list), times_as_much(list, alone)});
    }
    fmt::print("{}The worst takes {} as long as `check` of its army alone. The target is at most 3x.\n\n",
               figures.text(), times_as_much(worst, 1));
  }

 private:
  struct Package {
    fs::path ruleset;
    Run cost;
  };

  fs::path new_folder() { return folder_.path() / fmt::format("package_{}", ++packages_); }

  report::Json answer() const { return report::Json::parse(os::whole_file(output_).value_or("")); }

  static Run require_success(const Run& run, const std::string& command, int worst_status = 0) {
    if (run.status > worst_status) {
      throw std::runtime_error(fmt::format("`drillbook {}` failed", command));
    }
    return run;
  }

  static Run quickest(const std::vector<Run>& runs) { return std::ranges::min(runs, {}, &Run::cpu_seconds); }

  Run timed(std::vector<std::string> words, int worst_status = 0) const {
    words.emplace_back("--json");
    std::vector<Run> runs(runs_);
    for (Run& run : runs) {
      run = require_success(run_drillbook(words, output_), words[0] + " " + words[1], worst_status);
    }
    return quickest(runs);
  }

  Package import(const std::vector<std::string>& files, std::size_t most_runs = SIZE_MAX) {
    std::vector<Run> runs(std::min(runs_, most_runs));
    for (Run& run : runs) {
      std::vector<std::string> words{"import", "--json", "--out", new_folder()};
      words.insert(words.end(), files.begin(), files.end());
      run = require_success(run_drillbook(words, output_), "import " + files.front());
    }
    return {answer().at("systems").at(0).at("ruleset").get<std::string>(), quickest(runs)};
  }

  /// Of the dearest unit, whose price must be the one that `units` found in the whole package.
  double time_query(const fs::path& ruleset, const std::vector<report::Json>& units) const {
    const report::Json unit = std::ranges::max(units, {}, [](const report::Json& each) { return each.at("points"); });
    const std::string query =
        fmt::format("{}.{}.points", unit.at("army").get<std::string>(), unit.at("id").get<std::string>());
    const Run run = timed({"odds", ruleset, query});
    if (answer().at("outcomes").at(0).at("value") != unit.at("points")) {
      throw std::runtime_error(query + " is not the price that `units` gives");
    }
    return run.cpu_seconds;
  }

  /// Of units from all through the catalogue. The list need not be legal.
  double time_list(const fs::path& ruleset, const std::string& army, const std::vector<report::Json>& units) const {
    const std::size_t lines = std::min(units.size(), most_list_lines);
    std::string list = army + ", 2000 points\n";
    for (std::size_t line = 0; line < lines; ++line) {
      list += fmt::format("{}\n", units[line * units.size() / lines].at("id").get<std::string>());
    }
    const fs::path file = folder_.path() / "list.army";
    save_or_throw(file, list);
    const Run run = timed({"army", ruleset, file}, 1);
    if (answer().at("points").is_null()) {
      throw std::runtime_error("a list of " + army + " could not be priced");
    }
    return run.cpu_seconds;
  }

  std::size_t runs_;
  os::TemporaryFolder folder_;
  std::string output_ = folder_.path() / "answer.json";
  int packages_ = 0;
};

/// The smallest first. None if the shared data is absent.
std::vector<fs::path> real_data_sets() {
  std::vector<fs::path> sets;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(DRILLBOOK_SHARED_DIR "/battlescribe/data", absent)) {
    if (entry.is_directory()) {
      sets.push_back(entry.path());
    }
  }
  std::ranges::sort(sets, {}, megabytes_of_data);
  return sets;
}

void measure_imports(const Settings& settings) {
  ImportBench bench(settings);
  const int units = settings.smoke() ? 2 : 80;
  fmt::print("CPU time and peak memory of whole runs of the program.\n\n");
  bench.show_growth("More catalogues", {bench.made_up(1, units), bench.made_up(3, units), bench.made_up(10, units)});
  if (settings.smoke()) {
    bench.show_queries("Made-up data", bench.made_up(2, units));
    return;
  }
  bench.show_growth("One larger catalogue",
                    {bench.made_up(1, units), bench.made_up(1, 3 * units), bench.made_up(1, 10 * units)});
  const std::vector<fs::path> sets = real_data_sets();
  if (sets.empty()) {
    fmt::print("The real data sets are skipped, since the shared folder is absent.\n\n");
  } else {
    bench.show_rates(sets);
    bench.show_queries(sets.back().filename(), sets.back());
  }
  bench.show_queries("Made-up data at 10x", bench.made_up(10, units));
}

const Registration imports_part{
    {"imports", "Import and check at ten times the data, and queries on the largest", measure_imports}};

}  // namespace
}  // namespace drillbook::bench
